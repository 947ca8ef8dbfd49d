/* Writes a log's records again, without what surrounds them, in the plain or the compact form. */
#pragma once

#include <stdio.h>

#include "host/base/error.h"
#include "host/base/text.h"

/*
 * Fails if the file cannot be read, holds no record, passes a limit or is of a later format. What
 * it has written by then is of no use. Otherwise it adds what the log lacks to `damage`.
 */
bool log_rewrite(const char *path, bool compact, FILE *out, text_list *damage, struct error *error);
