/*
 * Running only what a damaged log lacks. A lost record takes its name with it, so this is done by
 * skipping what is there.
 */
#pragma once

#include "host/cli/judging.h"
#include "host/log/shards.h"

/* Reads the last run of each --resume log, which `image` made, and skips all that is intact. */
bool resume_add_skips(const struct options *options, const char *image, log_list *logs,
                      text_list *skips, struct error *error);

/* Fails if `log`, which completes those, is of another platform. */
bool resume_check_platform(const struct options *options, log_list logs, const struct log *log,
                           struct error *error);

/* NULL if nothing is missing, or if the log no longer says how it was made. */
const char *resume_command(const struct judging *judging, const struct log *log);
