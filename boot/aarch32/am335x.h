/* What TI's AM335x, the chip of the BeagleBone Black, needs. Not yet run on hardware. */
#pragma once

#include "boot/fdt.h"

/* Each does nothing unless the tree has the device. */

/* Stops the watchdog that U-Boot leaves running, and starts the clocks of the PMU's interrupt. */
void am335x_set_up(const struct fdt *tree);

/* Returns whether it has readied arch_overflow_interrupt(). */
bool am335x_route_interrupt(const struct fdt *tree);
