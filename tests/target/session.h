/* What the parts of the suite share while it runs. */
#pragma once

#include "arch/arch.h"
#include "arch/bits.h"
#include "tests/target/platform.h"

struct session {
    const struct platform *platform;
    const struct pmu_driver *driver;
    struct pmu_inventory inventory;
    struct plan_table table;
    uint64_t counters; /* those that are present and that the plan allows */
    bool is_steady;    /* the plan is */
    uint64_t masks[PMU_COUNTERS_MAX];
};

extern struct session session;

/* The bits that a counter has. */
static inline uint64_t session_mask(uint32_t counter)
{
    return session.masks[counter];
}

/* The home mode and all below it. Firmware above is none of a kernel's doing. */
static inline uint32_t session_own_modes(void)
{
    return 2 * ARCH_MODE_BIT(arch_home_mode()) - 1;
}

/* Where the sweep runs its kernels. */
static inline enum arch_mode session_kernel_mode(void)
{
    uint32_t mode = session.platform->plan->settings.mode;

    return mode ? (enum arch_mode)(mode - 1) : arch_home_mode();
}

/* Whether the shortcuts of a steady plan apply. A small image has no room for them. */
static inline bool session_is_steady(void)
{
#ifdef IMAGE_IS_SMALL
    return false;
#else
    return session.is_steady;
#endif
}
