/* A log or a JSON report that is to be compared. */
#pragma once

#include "host/cli/judging.h"

/* Judges it if it is a log. Keeps only what --only and --skip select. */
bool saved_load(const struct judging *judging, const char *path, struct snapshot *snapshot,
                struct error *error);

/* Which run of a log --run asks for, as log_load() takes it. */
bool saved_run_number(const struct options *options, size_t *run, struct error *error);
