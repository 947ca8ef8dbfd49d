/* What `run` and `check` share: from a log's text to a report and an exit status. */
#pragma once

#include "host/cli/reports.h"
#include "host/judge/judge.h"

struct judging {
    const struct options *options;
    struct judge_request request;
    destination_list destinations;
    struct snapshot baseline; /* its name is NULL if there is none */
    const char *log_path;     /* where the log is saved, or NULL */
};

/* Reads all that could be wrong with the options, so call it before the run. */
bool judging_prepare(const struct options *options, struct judging *judging, struct error *error);

/* Adds the knowledge of the log's architecture to the request, and judges. */
bool judging_judge(struct judge_request request, const struct log *log, struct report *report,
                   struct error *error);

enum exit_status judging_finish(struct judging *judging, const struct log *log,
                                struct error *error);
