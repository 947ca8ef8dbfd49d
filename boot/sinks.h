/* Where the log goes on a target with no UART: to a debugger, or into RAM. */
#pragma once

#include "boot/console.h"

/*
 * Opens the one that the plan names. NULL if it names neither, if no debugger answers, or if the
 * buffer overlaps one of the two ranges that are in use.
 */
const struct console_driver *sink_open(const struct plan_board *board, struct fdt_range image,
                                       struct fdt_range data);

/* The larger of the parts of `memory` on either side of the buffer, in whole pages. */
struct fdt_range sink_spare_buffer(struct fdt_range memory);
