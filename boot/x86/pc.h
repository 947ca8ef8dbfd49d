/* What a PC needs, whichever loader started it. This header serves C and assembly. */
#pragma once

/* QEMU's isa-debug-exit. On a real PC the port belongs to the coprocessor, and does nothing. */
#define DEBUG_EXIT_PORT 0xf4

#ifndef __ASSEMBLER__

#include "boot/boot.h"

/* Takes over the core: descriptor tables and paging. All of the first 4 GiB can then be read. */
void pc_take_over(void);

#define PC_ARGUMENTS_MAX 2048

/* For a loader that wants a copy of the log, and the core back at the end. */
struct pc_listener {
    void (*write)(const char *text, size_t length);
    void (*finish)(void);
};

/* Runs the suite. `ram` holds the image and is free above it. The other two may be NULL. */
_Noreturn void pc_main(const char *arguments, struct fdt_range ram,
                       const struct pc_listener *listener);
_Noreturn void pc_halt(void);

/* Opens the port that `console=ttySN[,BAUD]` names, or the plan's, or COM1 at 115200 baud. */
const struct console_driver *pc_open_console(const char *arguments, const struct plan_board *board);
bool pc_has_serial_port(void);

/* For the entry code. */
_Noreturn void multiboot_main(uint32_t magic, uintptr_t information);

#endif
