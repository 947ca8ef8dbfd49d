/*
 * The regular expressions of perf's mapfiles, with which an image picks the table for its CPU.
 * They are POSIX's extended ones, without counted repeats and most named classes.
 */
#pragma once

#include <stdbool.h>

#define PATTERN_TEXT_MAX 63 /* characters; a longer text matches nothing */

/* Whether `pattern` covers the whole of `text`. An unsupported pattern matches nothing. */
bool pattern_matches(const char *pattern, const char *text);

/* Whether `pattern` covers some text that begins with `start`. */
bool pattern_may_match(const char *pattern, const char *start);

/* NULL, or why the pattern is unsupported. */
const char *pattern_check(const char *pattern);
