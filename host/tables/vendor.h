/* The vendors' own layouts of folders, in which one file is one table. */
#pragma once

#include "host/tables/tree.h"

/* Adds the tables at or below `path` that Intel's mapfile in `root` lists, if it is Intel's. */
bool vendor_add_intel(const char *root, const char *path, struct sources *sources);

/* Adds a table for each of Arm's files among `paths`, which end in .json, if the first is Arm's. */
bool vendor_add_arm(text_list paths, struct sources *sources);
