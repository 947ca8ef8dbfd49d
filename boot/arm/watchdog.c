/* The watchdog in a Raspberry Pi's power manager. It can run for at most 16 seconds. */
#include "arch/bits.h"
#include "boot/arm/platform.h"

#define PM_RSTC            0x1c
#define PM_PASSWORD        0x5a000000
#define PM_RSTC_FULL_RESET BIT(5)
#define PM_RSTC_RESET      0x102

void platform_stop_watchdog(const struct fdt *tree)
{
    static const char *const names[] = {"brcm,bcm2835-pm-wdt", "brcm,bcm2711-pm",
                                        "brcm,bcm2712-pm"};
    struct fdt_range range;

    for (size_t index = 0; index < ARRAY_SIZE(names); index++) {
        if (!fdt_reg(tree, fdt_find(tree, FDT_NONE, "compatible", names[index]), 0, &range))
            continue;

        volatile uint32_t *control = (volatile uint32_t *)((uintptr_t)range.base + PM_RSTC);
        if (*control & PM_RSTC_FULL_RESET)
            *control = PM_PASSWORD | PM_RSTC_RESET;
    }
}
