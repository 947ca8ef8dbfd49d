/* What `run` does before judging, for other commands that start an image. */
#pragma once

#include "host/cli/options.h"
#include "host/log/log.h"

/* `arch` is the only one that will do, or NULL. `damage` gains what the log itself cannot say. */
bool run_to_log(const struct options *options, const char *arch, struct log *log, text_list *damage,
                struct error *error);

/* For a failure after a run: saves its console if no file has it, and names that in `error`. */
void run_keep_log(struct log *log, struct error *error);
