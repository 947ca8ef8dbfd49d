/* Memory, drivers and interrupts on AArch32. */
#include "boot/arm/platform.h"

#include "arch/aarch32/mmu.h"
#include "boot/aarch32/am335x.h"
#include "boot/cores.h"
#include "pmu/aarch32/driver.h"

/* In the zImage header. It covers the plan too. */
extern const uint32_t image_size;

const struct core_driver *const boot_core_driver = NULL;
const struct pmu_driver *const boot_drivers[] = {&aarch32_driver, NULL};

/* Plenty of memory is cut to whole sections, so that none of a neighbour's becomes cacheable. */
void boot_set_up_memory(const struct fdt *tree, struct boot_memory *memory)
{
    struct mmu_range scratch = {(uintptr_t)memory->scratch.base, (size_t)memory->scratch.size};
    uintptr_t window = 0;

    am335x_set_up(tree);
    platform_stop_watchdog(tree);
    if (scratch.size >= 2 * MMU_WINDOW_SIZE) {
        window = (scratch.base + scratch.size) / MMU_SECTION_SIZE * MMU_SECTION_SIZE;
        window -= MMU_WINDOW_SIZE;
        scratch.base += -scratch.base % MMU_SECTION_SIZE;
        scratch.size = window - scratch.base;
    }
    mmu_enable((struct mmu_range){(uintptr_t)image_start, image_size}, scratch, window);
    memory->scratch = (struct fdt_range){scratch.base, scratch.size};
}

const char *boot_route_overflow_interrupt(const struct fdt *tree)
{
    return am335x_route_interrupt(tree) ? NULL : platform_route_to_gic(tree);
}
