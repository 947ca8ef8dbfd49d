/* Where a counter overflows, and what the overflow does. */
#include "tests/target/arm/chain.h"
#include "tests/target/pmuv3/support.h"

/* The low word is about to wrap, under a high word that is neither zero nor full. */
static uint64_t before_carry(const struct check *check)
{
    return sentinel(check, check->counter) | LOW_WORD;
}

static void expect_flag_at_32_bits(const struct check *check, const char *what, bool wanted)
{
    PUT(pmovsclr_el0, BIT(check->counter));
    advance_from(check->counter, before_carry(check));
    expect_equal(what, wanted, flag_of(check->counter));
}

static bool is_short(const struct check *check)
{
    return check->inventory->counters[check->counter].width == 32;
}

/* PMCR_EL0.LP picks 32 or 64 bits for an event counter's overflow. Before PMUv3p5 it is inert. */
CHECK(long_events, "pmcr-long-events", "Arm ARM D13.3 PMCR_EL0.LP", EACH_COUNTER)
{
    CLEAR(pmcr_el0, PMCR_LP);
    expect_flag_at_32_bits(check, "flag-with-lp-clear", check->counter != ARMPMU_CYCLE);
    SET(pmcr_el0, PMCR_LP);
    expect_flag_at_32_bits(check, "flag-with-lp-set", is_short(check));
}

/* PMCR_EL0.LC does the same for the cycle counter alone. Without AArch32 it is inert. */
CHECK(long_cycles, "pmcr-long-cycles", "Arm ARM D13.3 PMCR_EL0.LC", EACH_COUNTER)
{
    CLEAR(pmcr_el0, PMCR_LC);
    expect_flag_at_32_bits(check, "flag-with-lc-clear",
                           check->counter == ARMPMU_CYCLE ? pmuv3_has_aarch32() : is_short(check));
    SET(pmcr_el0, PMCR_LC);
    expect_flag_at_32_bits(check, "flag-with-lc-set", is_short(check));
}

/* A 64-bit counter carries into its high word even when it overflows at 32 bits. */
CHECK(short_overflow_carries, "short-overflow-carries", "Arm ARM D13.3", EACH_COUNTER)
{
    if (check->counter != ARMPMU_CYCLE && !need_version(PMUV3P5))
        return;
    CLEAR(pmcr_el0, PMCR_LP | PMCR_LC);
    expect_equal("high-word", FIELD_GET(HIGH_WORD, before_carry(check)) + 1,
                 FIELD_GET(HIGH_WORD, advance_from(check->counter, before_carry(check))));
}

/* MDCR_EL2.HLP takes the place of PMCR_EL0.LP for a reserved counter, and for no other. */
CHECK(hypervisor_long, "mdcr-el2-hlp", "Arm ARM D24.3.17 MDCR_EL2.HLP", EACH_COUNTER)
{
    if (!need_level(EL2) || !need_version(PMUV3P5))
        return;
    expect_flag_at_32_bits(check, "unreserved-flag-with-hlp-clear", false);
    CLEAR(pmcr_el0, PMCR_LP);
    SET(mdcr_el2, MDCR_EL2_HLP);
    expect_flag_at_32_bits(check, "unreserved-flag-with-hlp-set", check->counter != ARMPMU_CYCLE);
    if (!try_reserving(check->counter))
        return;
    expect_flag_at_32_bits(check, "reserved-flag-with-hlp-set", false);
    SET(pmcr_el0, PMCR_LP);
    CLEAR(mdcr_el2, MDCR_EL2_HLP);
    expect_flag_at_32_bits(check, "reserved-flag-with-hlp-clear", true);
}

/* A counter goes on with its flag set, unless a freeze control is on. */
static void expect_frozen_by(const char *what, bool frozen, uint32_t counter, uint64_t flags)
{
    PUT(pmovsset_el0, flags);
    expect_counting(what, !frozen, counter, arch_home_mode());
    PUT(pmovsclr_el0, flags);
}

/* With no freeze control on, a counter counts whatever flags are set. */
CHECK(counts_with_flags, "counts-after-overflow", "Arm ARM D13.3", EACH_COUNTER)
{
    start_counting(check->counter, EVENT_SW_INCR);
    expect_frozen_by("counts-with-every-flag-set", false, check->counter,
                     check->inventory->present);
}

/*
 * With PMCR_EL0.FZO, any event counter's flag freezes the event counters, and the cycle counter
 * if DP is set. The cycle counter's flag freezes nothing.
 */
CHECK(freeze, "pmcr-freeze", "Arm ARM D13.5.2.1 PMCR_EL0.FZO", EACH_COUNTER)
{
    uint32_t counter = check->counter;
    uint64_t events = check->inventory->present & ARMPMU_EVENT_COUNTERS;

    if (!need_version(PMUV3P7))
        return;
    start_counting(counter, EVENT_SW_INCR);
    SET(pmcr_el0, PMCR_FZO);
    FOR_EACH_BIT (other, events)
        expect_frozen_by("counts-with-an-event-flag", counter != ARMPMU_CYCLE, counter, BIT(other));
    SET(pmcr_el0, PMCR_DP);
    expect_frozen_by("counts-with-event-flags-and-dp", events != 0, counter, events);
    expect_frozen_by("counts-with-the-cycle-flag", false, counter, ARMPMU_CYCLE_BIT);
}

/* MDCR_EL2.HPMFZO does that for the reserved counters. Neither range freezes the other. */
CHECK(hypervisor_freeze, "mdcr-el2-hpmfzo", "Arm ARM D13.5.2.1 MDCR_EL2.HPMFZO", EACH_EVENT_COUNTER)
{
    uint32_t counter = check->counter;

    if (!need_version(PMUV3P7) || !need_reserved(counter))
        return;
    start_counting(counter, EVENT_SW_INCR);
    SET(pmcr_el0, PMCR_FZO);
    expect_frozen_by("counts-with-fzo", false, counter, check->inventory->present);
    SET(mdcr_el2, MDCR_EL2_HPMFZO);
    expect_frozen_by("counts-with-its-flag", true, counter, BIT(counter));
    expect_frozen_by("counts-with-first-range-flags", false, counter, BIT(counter) - 1);
    if (counter == 0)
        return;
    start_counting(counter - 1, EVENT_SW_INCR);
    expect_frozen_by("first-range-counts-with-its-flag", false, counter - 1, BIT(counter));
}

/* A counter that overflows at 64 bits gives no carry, at either width. */
CHECK(chain_long, "chain-long", "Arm ARM D14.3 CHAIN", EACH_EVENT_COUNTER)
{
    if (!need_high_half(check->counter) || !need_version(PMUV3P5))
        return;
    SET(pmcr_el0, PMCR_LP);
    wrap_low_word(check->counter - 1);
    advance_from(check->counter - 1, UINT64_MAX);
    expect_equal("carries", 0, armpmu_read_counter(check->counter));
}
