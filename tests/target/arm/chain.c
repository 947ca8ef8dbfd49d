/* The CHAIN event, by which an odd counter counts the overflows of the even one below it. */
#include "tests/target/arm/chain.h"

#include "tests/target/arm/support.h"

#define CLAUSE "Arm ARM D14.3 CHAIN"

/* A fault of the low half is for its own checks to report. */
static bool wraps_by_itself(uint32_t counter)
{
    bool early = advance_from(counter, 0) != 1;
    bool wrapped = !(advance_from(counter, ARMPMU_SHORT_COUNT) & ARMPMU_SHORT_COUNT);
    uint64_t flags = SYSREG_READ(PMOVS);

    PUT(PMOVSCLR, flags);
    return !early && wrapped && flags == BIT(counter);
}

/* Starts the counter on CHAIN, with the short overflow. */
static bool need_chain(uint32_t counter)
{
    if (!armpmu_advertises(EVENT_CHAIN)) {
        check_skip("the PMU does not advertise CHAIN");
        return false;
    }
    CLEAR(PMCR, armpmu_long_controls() & PMCR_LP);
    if (counter % 2 && !wraps_by_itself(counter - 1)) {
        check_unchecked("the low half does not wrap as it should, even alone");
        return false;
    }
    start_counting(counter, EVENT_CHAIN);
    return true;
}

bool need_high_half(uint32_t counter)
{
    if (!need_chain(counter))
        return false;
    if (counter % 2 == 0)
        check_skip("an even counter is never the high half");
    return counter % 2;
}

void wrap_low_word(uint32_t counter)
{
    advance_from(counter, ARMPMU_SHORT_COUNT);
}

/* An odd counter counts its partner's overflows and no other's. An even counter counts none. */
ARM_CHECK(chain_carry, "chain-carry", CLAUSE, PMU_TOPIC_OVERFLOW, EACH_EVENT_COUNTER)
{
    uint32_t counter = check->counter;

    if (!need_chain(counter))
        return;
    FOR_EACH_BIT (other, check->inventory->present & ARMPMU_EVENT_COUNTERS & ~BIT(counter)) {
        set_count(counter, 0);
        wrap_low_word(other);
        expect_equal(named("carry-from-c%u", other), counter % 2 && other == counter - 1,
                     armpmu_read_counter(counter));
    }
}

/* Each overflow carries, though the flag is still set, and a plain increment does not. */
ARM_CHECK(chain_repeats, "chain-each-overflow", CLAUSE, PMU_TOPIC_OVERFLOW, EACH_EVENT_COUNTER)
{
    if (!need_high_half(check->counter))
        return;
    wrap_low_word(check->counter - 1);
    advance_from(check->counter - 1, 0);
    wrap_low_word(check->counter - 1);
    expect_equal("carries", 2, armpmu_read_counter(check->counter));
}

/* Each half of a chained pair sets its own flag when it wraps. */
ARM_CHECK(chain_flags, "chain-flags", CLAUSE, PMU_TOPIC_OVERFLOW, EACH_EVENT_COUNTER)
{
    uint32_t high = check->counter;

    if (!need_high_half(high))
        return;
    set_count(high, ARMPMU_SHORT_COUNT - 1);
    wrap_low_word(high - 1);
    expect_equal("flags-after-low-wrap", BIT(high - 1), SYSREG_READ(PMOVS));
    wrap_low_word(high - 1);
    expect_equal("flags-after-both-wrap", BIT(high - 1) | BIT(high), SYSREG_READ(PMOVS));
}

/* A high half that is disabled takes no carry. */
ARM_CHECK(chain_disabled, "chain-disabled", CLAUSE, PMU_TOPIC_OVERFLOW, EACH_EVENT_COUNTER)
{
    if (!need_high_half(check->counter))
        return;
    PUT(PMCNTENCLR, BIT(check->counter));
    wrap_low_word(check->counter - 1);
    expect_equal("carries", 0, armpmu_read_counter(check->counter));
}
