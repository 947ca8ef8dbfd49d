/* A log or a JSON report that is to be compared. */
#pragma once

#include "host/cli/judging.h"

/* Judges it if it is a log. Keeps only what --only and --skip select. */
bool saved_load(const struct judging *judging, const char *path, struct snapshot *snapshot,
                struct error *error);
