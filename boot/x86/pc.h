/* What a PC needs, whichever loader started it. This header serves C and assembly. */
#pragma once

/* QEMU's isa-debug-exit. On a real PC the port belongs to the coprocessor, and does nothing. */
#define DEBUG_EXIT_PORT 0xf4

#ifndef __ASSEMBLER__

#include "boot/boot.h"

/* Takes over the core: descriptor tables and paging. All of the first 4 GiB can then be read. */
void pc_take_over(void);

/* Runs the suite. `arguments` may be NULL, and `ram` holds the image and is free above it. */
_Noreturn void pc_main(const char *arguments, struct fdt_range ram);

/* Opens the port that `console=ttySN[,BAUD]` names, or COM1 at 115200 baud. */
const struct console_driver *pc_open_console(const char *arguments);

/* For the entry code. */
_Noreturn void multiboot_main(uint32_t magic, uintptr_t information);

#endif
