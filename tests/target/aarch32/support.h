/* What the AArch32 checks share. */
#pragma once

#include "tests/target/arm/support.h"

/* These skip the check, and return false, where it does not apply. */

static inline bool need_hyp(void)
{
    if (!mode_reaches_hyp())
        check_skip("Hyp mode is out of reach");
    return mode_reaches_hyp();
}

static inline bool need_version(enum aarch32_pmu_version version)
{
    if (aarch32_pmu_version() < version)
        check_skip(version == PERFMON_V2 ? "needs PMUv2" : "needs PMUv3");
    return aarch32_pmu_version() >= version;
}
