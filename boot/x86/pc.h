/* What a PC needs, whichever loader started it. */
#pragma once

#include "boot/boot.h"

/* Takes over the core: descriptor tables and paging. All of the first 4 GiB can then be read. */
void pc_take_over(void);

/* Runs the suite. `arguments` may be NULL, and `ram` holds the image and is free above it. */
_Noreturn void pc_main(const char *arguments, struct fdt_range ram);

/* Opens the port that `console=ttySN[,BAUD]` names, or COM1 at 115200 baud. */
const struct console_driver *pc_open_console(const char *arguments);

/* For the entry code. */
_Noreturn void multiboot_main(uint32_t magic, uintptr_t information);
