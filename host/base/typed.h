/* Text as people type it and editors save it. */
#pragma once

#include <stddef.h>

#include "host/base/error.h"

/*
 * Reads UTF-8, or UTF-16 with a byte-order mark, and gives UTF-8 without one. Lines end in \n or
 * \r\n, and spaces are plain ones.
 */
bool typed_file_read(const char *path, size_t limit, char **text, struct error *error);

/* How many lines end before `end`. */
size_t typed_count_lines(const char *text, const char *end);

/* Whether two words differ only in letter case, spaces, _ and -, as "event_name" and EventName. */
bool typed_same_word(const char *one, const char *other);

/* How many letters must be added, dropped, changed or swapped to make them the same word. */
size_t typed_distance(const char *one, const char *other);
