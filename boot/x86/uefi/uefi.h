/*
 * A start from UEFI. Boot services are not exited but set aside, since afterwards only they can
 * reach the screen and the boot volume.
 */
#pragma once

#include "boot/x86/pc.h"
#include "boot/x86/uefi/efi.h"

/* The PE file's entry point. */
EFIAPI efi_status uefi_start(void *handle, struct efi_system_table *system);

/* In the image's copy, which lies at the start of `ram`. */
_Noreturn void uefi_main(void *handle, struct efi_system_table *system, struct fdt_range ram);

/* Takes the core from the firmware, calls `run`, and gives the core back at uefi_leave(). */
void uefi_borrow_core(struct efi_system_table *system, void (*run)(void));
_Noreturn void uefi_leave(void);

void uefi_print(struct efi_system_table *system, const char *text, size_t length);
void uefi_say(struct efi_system_table *system, const char *text);

/* Writes a new file on the volume of `device`. Returns its name, or NULL. */
const char *uefi_save(struct efi_system_table *system, void *device, const char *text,
                      size_t length);
