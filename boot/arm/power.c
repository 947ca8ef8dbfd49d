#include "boot/arm/platform.h"

bool platform_find_psci(const struct fdt *tree, enum psci_conduit *conduit)
{
    fdt_node psci = fdt_find(tree, FDT_NONE, "compatible", "arm,psci-1.0");

    if (psci == FDT_NONE)
        psci = fdt_find(tree, FDT_NONE, "compatible", "arm,psci-0.2");
    *conduit = fdt_lists(tree, psci, "method", "hvc") ? PSCI_BY_HVC : PSCI_BY_SMC;
    return *conduit == PSCI_BY_HVC || fdt_lists(tree, psci, "method", "smc");
}

void boot_power_off(const struct fdt *tree)
{
    enum psci_conduit conduit;

    if (platform_find_psci(tree, &conduit))
        psci_system_off(conduit);
    semihosting_exit();
    for (;;)
        __asm__ volatile("wfi");
}
