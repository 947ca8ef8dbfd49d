/* What AArch64 and AArch32 read from a device tree in the same way. */
#pragma once

#include "boot/boot.h"

bool platform_is_core_pmu(const struct fdt *tree, fdt_node node);
fdt_node platform_interrupt_parent(const struct fdt *tree, fdt_node node);

/* boot_route_overflow_interrupt(), for an interrupt that goes to a GIC. */
const char *platform_route_to_gic(const struct fdt *tree);
