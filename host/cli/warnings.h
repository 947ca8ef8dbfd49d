/* What a reader must know, though it changes no verdict. */
#pragma once

#include "host/cli/judging.h"

text_list warnings_of(const struct judging *judging, const struct log *log);

/* Adds one for each --only that names no result, as a mistyped one among others does. */
void warnings_add_idle_globs(text_list *warnings, const struct options *options,
                             const struct snapshot *snapshot);

/* Adds those of a file, each with its name. */
void warnings_add_saved(text_list *warnings, const struct snapshot *snapshot);
