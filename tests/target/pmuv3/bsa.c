/*
 * The PMU rules of Arm's Base System Architecture and its server supplement. They bind a platform
 * that claims them: by the fact bsa=yes, or by sbsa=LEVEL. Elsewhere they are information.
 */
#include "arch/arm/gic.h"
#include "tests/target/pmuv3/request.h"
#include "tests/target/pmuv3/support.h"
#include "wire/glob.h"

#define SBSA_INTERRUPT 23

static uint32_t sbsa_level(void)
{
    const char *level = check_fact("sbsa");

    return *level >= '1' && *level <= '9' ? (uint32_t)(*level - '0') : 0;
}

static bool claims_bsa(void)
{
    const char *claim = check_fact("bsa");

    return glob_matches("yes", claim) || glob_matches("true", claim) || glob_matches("1", claim) ||
           sbsa_level();
}

static void judge(bool claimed, const char *what, uint64_t low, uint64_t high, uint64_t seen)
{
    if (claimed)
        expect_range(what, low, high, seen);
    else if (seen >= low && seen <= high)
        check_skip("the platform does not claim this rule, but meets it");
    else
        check_skip("the platform does not claim this rule, and does not meet it");
}

/* A BSA core has a PMUv3 with at least four event counters. That covers B_PE_21's two. */
CHECK(bsa_counters, "bsa-counters", "Arm BSA B_PE_09, B_PE_21", CHECK_ONCE)
{
    judge(claims_bsa(), "event-counters", 4, ARMPMU_CYCLE, pmuv3_event_counters());
}

/* Its overflow signal reaches the GIC, on the interrupt that the platform describes. */
CHECK(bsa_interrupt, "bsa-interrupt", "Arm BSA B_PE_10", CHECK_ONCE)
{
    if (!need_interrupt(check))
        return;
    raise_request(ARMPMU_CYCLE_BIT);
    judge(claims_bsa(), "request", true, true, request_after_wait(true));
}

/* From SBSA level 7 on, that interrupt is INTID 23. */
CHECK(sbsa_interrupt, "sbsa-interrupt-id", "Arm SBSA PMU_PE_02", CHECK_ONCE)
{
    if (need_interrupt(check))
        judge(sbsa_level() >= 7, "intid", SBSA_INTERRUPT, SBSA_INTERRUPT, gic_attached()->id);
}

/* SBSA level 6 needs FEAT_PMUv3p5. */
CHECK(sbsa_level_6, "sbsa-level-6-version", "Arm SBSA S_L6PE_04", CHECK_ONCE)
{
    judge(sbsa_level() >= 6, "pmuver", PMUV3P5, PMUV3_IMPLEMENTATION_DEFINED - 1, pmuv3_version());
}

/* SBSA level 8 needs FEAT_PMUv3p7. */
CHECK(sbsa_level_8, "sbsa-level-8-version", "Arm SBSA S_L8PE_05", CHECK_ONCE)
{
    judge(sbsa_level() >= 8, "pmuver", PMUV3P7, PMUV3_IMPLEMENTATION_DEFINED - 1, pmuv3_version());
}
