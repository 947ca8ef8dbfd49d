#include "boot/arm/platform.h"

/* Before version 0.2, the node gives the function ids. */
struct psci platform_find_psci(const struct fdt *tree)
{
    struct psci psci = {.cpu_on = PSCI_CPU_ON, .has_system_off = true};
    fdt_node node = fdt_find(tree, FDT_NONE, "compatible", "arm,psci-1.0");

    if (node == FDT_NONE)
        node = fdt_find(tree, FDT_NONE, "compatible", "arm,psci-0.2");
    if (node == FDT_NONE) {
        node = fdt_find(tree, FDT_NONE, "compatible", "arm,psci");
        psci = (struct psci){.cpu_on = fdt_cell(fdt_property(tree, node, "cpu_on"), 0, 0)};
    }
    psci.conduit = fdt_lists(tree, node, "method", "hvc") ? PSCI_BY_HVC : PSCI_BY_SMC;
    if (psci.conduit == PSCI_BY_SMC && !fdt_lists(tree, node, "method", "smc"))
        return (struct psci){0};
    return psci;
}

void boot_power_off(const struct fdt *tree)
{
    struct psci psci = platform_find_psci(tree);

    if (psci.has_system_off)
        psci_system_off(psci.conduit);
    semihosting_exit();
    for (;;)
        __asm__ volatile("wfi");
}
