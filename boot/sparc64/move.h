/* The two steps that entry.S takes. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/*
 * Runs where the firmware loaded the image, under the firmware's trap table. Copies the image and
 * its plan to pinned memory, and returns how far away that is.
 */
uintptr_t boot_move(uintptr_t firmware_entry);

/* Runs in the copy. */
_Noreturn void boot_run(void);
