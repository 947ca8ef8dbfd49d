/* Memory, drivers and interrupts on AArch64. */
#include "boot/arm/platform.h"
#include "arch/aarch64/mmu.h"
#include "pmu/pmuv3/driver.h"

/* In the Image header. It covers the plan too. */
extern const uint64_t image_size;

const struct pmu_driver *const boot_drivers[] = {&pmuv3_driver, NULL};

static uintptr_t page_down(uintptr_t address)
{
    return address & ~(uintptr_t)(MMU_PAGE_SIZE - 1);
}

/* Only what we own becomes cacheable, so the tree's no-map ranges need no care here. */
void boot_set_up_memory(const struct fdt *tree, struct boot_memory *memory)
{
    struct mmu_layout layout = {
        .text = (uintptr_t)image_start,
        .data = (uintptr_t)image_data,
        .data_end = page_down((uintptr_t)image_start + image_size + MMU_PAGE_SIZE - 1),
        .scratch = memory->scratch.base,
        .scratch_end = page_down(memory->scratch.base + memory->scratch.size),
    };

    platform_stop_watchdog(tree);
    memory->scratch.base = mmu_enable(&layout);
    memory->scratch.size = layout.scratch_end - memory->scratch.base;
}

const char *boot_route_overflow_interrupt(const struct fdt *tree)
{
    return platform_route_to_gic(tree);
}
