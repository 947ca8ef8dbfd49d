/* A user's device tree, made ready to be packed into a plan. */
#pragma once

#include "host/base/file.h"

/* Refuses what an image would, since that would then quietly use the loader's tree. */
bool device_tree_read(const char *path, struct bytes *tree, struct error *error);
