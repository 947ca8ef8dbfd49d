/* Starts cores by PSCI or from a spin table. */
#include "boot/cores.h"

#include "arch/aarch64/level.h"
#include "arch/aarch64/mmu.h"
#include "arch/arm/firmware.h"
#include "boot/arm/platform.h"

#define NAPS_IN_A_SECOND 1000

/* In case the system counter stands still. */
#define NAP_LOOKS_MAX  1024
#define NAP_LOOK_SPINS 1024

/* From the entry code. */
extern uint8_t entry_of_follower[];

static void ring(__attribute__((unused)) const struct core *core)
{
    __asm__ volatile("sev");
}

static bool sleep(__attribute__((unused)) const struct core *self)
{
    __asm__ volatile("wfe" : : : "memory");
    return true;
}

static const char *start_by_psci(const struct fdt *tree, const struct core *core, uintptr_t entry)
{
    enum psci_conduit conduit;

    if (!platform_find_psci(tree, &conduit))
        return "the device tree has no node for PSCI 0.2 or later";
    switch (psci_cpu_on(conduit, core->id, entry)) {
    case PSCI_SUCCESS:
        return NULL;
    case PSCI_NOT_SUPPORTED:
        return "no firmware answers PSCI CPU_ON";
    case PSCI_INVALID_PARAMETERS:
        return "PSCI CPU_ON knows no such core";
    case PSCI_DENIED:
        return "PSCI CPU_ON is denied";
    case PSCI_ALREADY_ON:
        return "PSCI CPU_ON says that it is already on";
    default:
        return "PSCI CPU_ON failed";
    }
}

/* The word is Device memory to us, so the store reaches a core whose caches are off. */
static const char *start_from_table(const struct fdt *tree, const struct core *core,
                                    uintptr_t entry)
{
    struct fdt_value address = fdt_property(tree, core->node, "cpu-release-addr");

    if (!address.data)
        return "its node has no cpu-release-addr";
    *(volatile uint64_t *)fdt_wide_value(address) = entry;
    dsb();
    ring(core);
    return NULL;
}

static const char *start(const struct fdt *tree, const struct core *core, struct fdt_range copy)
{
    uintptr_t entry = cores_in_copy(copy, (uintptr_t)entry_of_follower);

    arch_flush_data((const void *)copy.base, copy.size);
    __asm__ volatile("ic ialluis\n dsb sy" : : : "memory");
    if (fdt_lists(tree, core->node, "enable-method", "spin-table"))
        return start_from_table(tree, core, entry);
    if (arch_home_mode() == EL3)
        return "at EL3 there is no firmware to start it, and its node names no spin table";
    if (fdt_lists(tree, core->node, "enable-method", "psci"))
        return start_by_psci(tree, core, entry);
    return "its node's enable-method is neither psci nor spin-table";
}

static void nap(__attribute__((unused)) const struct fdt *tree,
                __attribute__((unused)) const struct core *self)
{
    uint64_t ticks = SYSREG_READ(cntfrq_el0) / NAPS_IN_A_SECOND - 1; /* no end if nobody set it */
    uint64_t begin = SYSREG_READ(cntvct_el0);

    __asm__ volatile("yield");
    for (uint32_t looks = 0; looks < NAP_LOOKS_MAX && SYSREG_READ(cntvct_el0) - begin <= ticks;
         looks++)
        for (uint32_t spins = 0; spins < NAP_LOOK_SPINS; spins++)
            __asm__ volatile("");
}

static const struct core_driver driver = {
    .own_id = core_affinity, .start = start, .nap = nap, .sleep = sleep, .ring = ring};
const struct core_driver *const boot_core_driver = &driver;
