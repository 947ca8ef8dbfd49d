/* The controls by which EL2 and EL3 prohibit counting. */
#include "tests/target/pmuv3/support.h"

#define EL2_CLAUSE "Arm ARM D13.5.4 MDCR_EL2."
#define EL3_CLAUSE "Arm ARM D13.5.4 MDCR_EL3."

#define NOWHERE   0
#define AT_EL2    ARCH_MODE_BIT(EL2)
#define AT_EL3    ARCH_MODE_BIT(EL3)
#define BELOW_EL3 (AT_EL3 - 1)

/* The counter must stop at just these levels, with the lower ones Non-secure and then Secure. */
static void expect_stopped(uint32_t counter, uint32_t non_secure, uint32_t secure)
{
    FOR_EACH_BIT (level, arch_reachable_modes()) {
        expect_counting(named("counts-at-el%u", level), !(non_secure & BIT(level)), counter,
                        (enum arch_mode)level);
    }
    if (!level_reachable(EL3))
        return;
    level_set_security(LEVEL_SECURE);
    for (enum arch_mode level = EL0; level <= (level_el2_enabled() ? EL2 : EL1); level++)
        expect_counting(named("counts-at-secure-el%u", level), !(secure & BIT(level)), counter,
                        level);
    level_set_security(LEVEL_NON_SECURE);
}

static uint32_t if_event_counter(uint32_t counter, uint32_t levels)
{
    return counter == ARMPMU_CYCLE ? NOWHERE : levels;
}

static uint32_t if_cycle_counter(uint32_t counter, uint32_t levels)
{
    return counter == ARMPMU_CYCLE ? levels : NOWHERE;
}

static bool need_hpmd(void)
{
    if (!need_level(EL2) || !need_version(PMUV3P1) || !need_firm_prohibition())
        return false;
    SET(mdcr_el2, MDCR_EL2_HPMD);
    return true;
}

/* PMCR_EL0.DP stops nothing where event counting is allowed. */
CHECK(dp_alone, "pmcr-dp-alone", "Arm ARM D24.5.8 PMCR_EL0.DP", EACH_COUNTER)
{
    start_counting(check->counter, EVENT_SW_INCR);
    SET(pmcr_el0, PMCR_DP);
    expect_stopped(check->counter, NOWHERE, NOWHERE);
}

/* HPMD stops the event counters of the first range at EL2, and not the cycle counter. */
CHECK(hpmd, "mdcr-el2-hpmd", EL2_CLAUSE "HPMD", EACH_COUNTER)
{
    uint32_t levels = if_event_counter(check->counter, AT_EL2);

    if (!need_hpmd())
        return;
    start_counting(check->counter, EVENT_SW_INCR);
    expect_stopped(check->counter, levels, levels);
}

/* With PMCR_EL0.DP, HPMD stops the cycle counter too. */
CHECK(hpmd_dp, "mdcr-el2-hpmd-dp", EL2_CLAUSE "HPMD", EACH_COUNTER)
{
    if (!need_hpmd())
        return;
    start_counting(check->counter, EVENT_SW_INCR);
    SET(pmcr_el0, PMCR_DP);
    expect_stopped(check->counter, AT_EL2, AT_EL2);
}

/* HPMD does not stop a reserved counter. */
CHECK(hpmd_reserved, "mdcr-el2-hpmd-reserved", EL2_CLAUSE "HPMD", EACH_EVENT_COUNTER)
{
    if (!need_hpmd() || !need_reserved(check->counter))
        return;
    start_counting(check->counter, EVENT_SW_INCR);
    expect_counting("counts-at-el2", true, check->counter, EL2);
}

/* HCCD stops the cycle counter at EL2, and not CPU_CYCLES on an event counter. */
CHECK(hccd, "mdcr-el2-hccd", EL2_CLAUSE "HCCD", EACH_COUNTER)
{
    uint32_t levels = if_cycle_counter(check->counter, AT_EL2);

    if (!need_level(EL2) || !need_version(PMUV3P5))
        return;
    start_counting(check->counter, EVENT_CPU_CYCLES);
    SET(mdcr_el2, MDCR_EL2_HCCD);
    expect_stopped(check->counter, levels, levels);
}

static bool need_spme_clear(void)
{
    if (!need_level(EL3) || !need_firm_prohibition())
        return false;
    CLEAR(mdcr_el3, MDCR_EL3_SPME);
    return true;
}

/* Without SPME, event counters of both ranges stop in Secure state and at EL3. */
CHECK(spme, "mdcr-el3-spme", EL3_CLAUSE "SPME", EACH_COUNTER)
{
    uint32_t counter = check->counter;

    if (!need_spme_clear())
        return;
    start_counting(counter, EVENT_SW_INCR);
    expect_stopped(counter, if_event_counter(counter, AT_EL3),
                   if_event_counter(counter, BELOW_EL3));
    if (try_reserving(counter))
        expect_counting("reserved-counts-at-el3", false, counter, EL3);
}

/* With PMCR_EL0.DP, the cycle counter stops there too. */
CHECK(spme_dp, "mdcr-el3-spme-dp", EL3_CLAUSE "SPME", EACH_COUNTER)
{
    if (!need_spme_clear())
        return;
    start_counting(check->counter, EVENT_SW_INCR);
    SET(pmcr_el0, PMCR_DP);
    expect_stopped(check->counter, AT_EL3, BELOW_EL3);
}

/* SCCD stops the cycle counter in Secure state and at EL3, and not CPU_CYCLES. */
CHECK(sccd, "mdcr-el3-sccd", EL3_CLAUSE "SCCD", EACH_COUNTER)
{
    uint32_t counter = check->counter;

    if (!need_level(EL3) || !need_version(PMUV3P5))
        return;
    start_counting(counter, EVENT_CPU_CYCLES);
    SET(mdcr_el3, MDCR_EL3_SCCD);
    expect_stopped(counter, if_cycle_counter(counter, AT_EL3),
                   if_cycle_counter(counter, BELOW_EL3));
}

/* MCCD stops the cycle counter at EL3 alone, and not CPU_CYCLES. */
CHECK(mccd, "mdcr-el3-mccd", EL3_CLAUSE "MCCD", EACH_COUNTER)
{
    if (!need_level(EL3) || !need_version(PMUV3P7))
        return;
    start_counting(check->counter, EVENT_CPU_CYCLES);
    SET(mdcr_el3, MDCR_EL3_MCCD);
    expect_stopped(check->counter, if_cycle_counter(check->counter, AT_EL3), NOWHERE);
}

/*
 * MPMX stops counting at EL3 and allows it in the rest of Secure state, whatever SPME is. With
 * SPME, the reserved counters still count at EL3.
 */
CHECK(mpmx, "mdcr-el3-mpmx", EL3_CLAUSE "MPMX", EACH_COUNTER)
{
    uint32_t counter = check->counter;

    if (!need_level(EL3) || !need_version(PMUV3P7))
        return;
    start_counting(counter, EVENT_SW_INCR);
    SET(mdcr_el3, MDCR_EL3_MPMX);
    expect_stopped(counter, if_event_counter(counter, AT_EL3), NOWHERE);
    SET(pmcr_el0, PMCR_DP);
    CLEAR(mdcr_el3, MDCR_EL3_SPME);
    expect_stopped(counter, AT_EL3, NOWHERE);
    if (!try_reserving(counter))
        return;
    expect_counting("reserved-counts-without-spme", false, counter, EL3);
    SET(mdcr_el3, MDCR_EL3_SPME);
    expect_counting("reserved-counts-with-spme", true, counter, EL3);
}
