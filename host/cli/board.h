/* --console and --ram, which stand in for a device tree. docs/no-tree.md gives their forms. */
#pragma once

#include "host/cli/options.h"
#include "wire/plan.h"

/* Refuses what the image of that name cannot do. */
bool board_read(const struct options *options, const char *image, struct plan_board *board,
                struct error *error);
