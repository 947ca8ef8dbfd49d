/* Writes a log's records again, without what surrounds them, in the plain or the compact form. */
#pragma once

#include <stdio.h>

#include "host/base/error.h"

/*
 * Fails if the file cannot be read, holds no record, passes a limit or is of a later format. What
 * it has written by then is of no use.
 */
bool log_rewrite(const char *path, bool compact, FILE *out, struct error *error);
