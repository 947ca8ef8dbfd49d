/*
 * Firmware loads the file anywhere, perhaps beyond the image's reach, so this copies it to the
 * start of free RAM. Nothing here may use a pointer that needs relocating.
 */
#include "arch/x86/cpu.h"
#include "arch/x86/paging.h"
#include "boot/libc.h"
#include "boot/x86/uefi/uefi.h"

#define RAM_WANTED      BIT(30)
#define RAM_BESIDES_MIN BIT(22)

#define CR4_LA57 BIT(12)

#define MICROSECONDS_TO_READ 10000000

struct relocation {
    uint64_t offset;
    uint64_t information;
    uint64_t addend;
};

/* From the linker script, and the PE header. */
extern const struct relocation image_relocations[], image_relocations_end[];
extern const uint32_t image_size;

/* As code, because some firmware forbids running anything else. */
static struct fdt_range allocate(const struct efi_boot_services *services)
{
    for (uint64_t size = RAM_WANTED; size >= image_size + RAM_BESIDES_MIN; size -= size / 4) {
        uint64_t pages = size / EFI_PAGE_SIZE;
        uint64_t base = WINDOW_START - 1;

        if (services->allocate_pages(EFI_ALLOCATE_MAX_ADDRESS, EFI_LOADER_CODE, pages, &base) ==
            EFI_SUCCESS)
            return (struct fdt_range){base, pages * EFI_PAGE_SIZE};
    }
    return (struct fdt_range){0};
}

static efi_status refuse(struct efi_system_table *system, const char *reason, efi_status status)
{
    uefi_say(system, reason);
    system->boot_services->stall(MICROSECONDS_TO_READ);
    return status;
}

EFIAPI efi_status uefi_start(void *handle, struct efi_system_table *system)
{
    if (CR_READ(cr4) & CR4_LA57)
        return refuse(system, "turn off five-level paging in the firmware, or start from GRUB",
                      EFI_UNSUPPORTED);

    struct fdt_range ram = allocate(system->boot_services);
    if (!ram.size)
        return refuse(system, "the firmware has too little free RAM below 2 GiB",
                      EFI_OUT_OF_RESOURCES);

    memcpy((void *)ram.base, image_start, image_size);
    for (const struct relocation *entry = image_relocations; entry < image_relocations_end; entry++)
        *(uint64_t *)(ram.base + entry->offset) = ram.base + entry->addend;
    cpu_serialize();

    uintptr_t copy = (uintptr_t)uefi_main - (uintptr_t)image_start + ram.base;
    ((__typeof__(uefi_main) *)copy)(handle, system, ram);
    __builtin_unreachable();
}
