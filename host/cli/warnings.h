/* What a reader must know, though it changes no verdict. */
#pragma once

#include "host/cli/judging.h"

text_list warnings_of(const struct judging *judging, const struct log *log);

/* Adds those of a file, each with its name. */
void warnings_add_saved(text_list *warnings, const struct snapshot *snapshot);
