#include "arch/arm/firmware.h"
#include "boot/boot.h"

void boot_power_off(const struct fdt *tree)
{
    fdt_node psci = fdt_find(tree, FDT_NONE, "compatible", "arm,psci-1.0");

    if (psci == FDT_NONE)
        psci = fdt_find(tree, FDT_NONE, "compatible", "arm,psci-0.2");
    if (fdt_lists(tree, psci, "method", "hvc"))
        psci_system_off(PSCI_BY_HVC);
    if (fdt_lists(tree, psci, "method", "smc"))
        psci_system_off(PSCI_BY_SMC);
    semihosting_exit();
    for (;;)
        __asm__ volatile("wfi");
}
