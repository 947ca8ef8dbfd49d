/*
 * Running only what a damaged log lacks. A lost record takes its name with it, so this is done by
 * skipping what is there.
 */
#pragma once

#include "host/cli/judging.h"

/* Adds globs for all that is intact in the last run of each --resume log, which `image` made. */
bool resume_add_skips(const struct options *options, const char *image, text_list *skips,
                      struct error *error);

/* NULL if nothing is missing, or if the log no longer says how it was made. */
const char *resume_command(const struct judging *judging, const struct log *log);
