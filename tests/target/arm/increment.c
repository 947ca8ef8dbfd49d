/* PMSWINC_EL0. The checks of filters and prohibitions count software increments too. */
#include "tests/target/arm/support.h"

/* Writes that follow each other with no barrier each add one. */
ARM_CHECK(back_to_back, "swinc-back-to-back", "Arm ARM D13.7.3.2", PMU_TOPIC_COUNTING,
          EACH_EVENT_COUNTER)
{
    uint64_t bit = BIT(check->counter);

    start_counting(check->counter, EVENT_SW_INCR);
#pragma GCC unroll 8
    for (uint32_t done = 0; done < INCREMENTS; done++)
        SYSREG_WRITE(PMSWINC, bit);
    settle();
    expect_equal("count", INCREMENTS, armpmu_read_counter(check->counter));
}

/* A counter obeys its own bit, alone or among all the others, and no other bit. */
ARM_CHECK(own_bit, "swinc-own-bit", "Arm ARM D24.5.24 PMSWINC_EL0", PMU_TOPIC_COUNTING,
          EACH_EVENT_COUNTER)
{
    FOR_EACH_BIT (counter, check->inventory->present & ARMPMU_EVENT_COUNTERS)
        start_counting(counter, EVENT_SW_INCR);
    increment(~BIT(check->counter));
    expect_equal("count-after-other-bits", 0, armpmu_read_counter(check->counter));
    increment(BIT(check->counter));
    expect_equal("count-after-own-bit", 1, armpmu_read_counter(check->counter));
    increment(ARMPMU_EVENT_COUNTERS);
    expect_equal("count-after-all-bits", 2, armpmu_read_counter(check->counter));
}

/* Far more than the quiet event can come to meanwhile, through interrupts. */
#define IGNORED_WRITES 128

/* A counter that is set to another event ignores its bit. */
ARM_CHECK(other_event, "swinc-other-event", "Arm ARM D24.5.24 PMSWINC_EL0", PMU_TOPIC_SELECTING,
          EACH_EVENT_COUNTER)
{
    start_counting(check->counter, ARMPMU_QUIET_EVENT);
    for (uint32_t write = 1; write < IGNORED_WRITES; write++)
        SYSREG_WRITE(PMSWINC, BIT(check->counter));
    increment(BIT(check->counter));
    expect_range("count", 0, IGNORED_WRITES / 2, armpmu_read_counter(check->counter));
}

/* A disabled counter ignores its bit, and does not catch up when it is enabled. */
ARM_CHECK(disabled, "swinc-disabled", "Arm ARM D13.5.1.1", PMU_TOPIC_ENABLING, EACH_EVENT_COUNTER)
{
    start_counting(check->counter, EVENT_SW_INCR);
    PUT(PMCNTENCLR, BIT(check->counter));
    increment(BIT(check->counter));
    expect_equal("count-while-disabled", 0, armpmu_read_counter(check->counter));
    PUT(PMCNTENSET, BIT(check->counter));
    increment(BIT(check->counter));
    expect_equal("count-once-enabled", 1, armpmu_read_counter(check->counter));
}

/* The flag is set by the very increment that wraps the counter. */
ARM_CHECK(wraps, "swinc-overflow", "Arm ARM D13.3", PMU_TOPIC_OVERFLOW, EACH_EVENT_COUNTER)
{
    set_count(check->counter, WIDTH_MASK(check->inventory->counters[check->counter].width) - 1);
    start_counting(check->counter, EVENT_SW_INCR);
    increment(BIT(check->counter));
    expect_equal("flags-before-wrap", 0, SYSREG_READ(PMOVS));
    increment(BIT(check->counter));
    expect_equal("flags-after-wrap", BIT(check->counter), SYSREG_READ(PMOVS));
    expect_equal("count-after-wrap", 0, armpmu_read_counter(check->counter));
}

/* Between increments the count stays just as it is, while it is read, stopped and started. */
ARM_CHECK(holds, "swinc-holds", "Arm ARM D13.5.1.1", PMU_TOPIC_ENABLING, EACH_EVENT_COUNTER)
{
    start_counting(check->counter, EVENT_SW_INCR);
    increment(BIT(check->counter));
    increment(BIT(check->counter));

    uint64_t count = armpmu_read_counter(check->counter);

    settle();
    expect_equal("count-while-quiet", count, armpmu_read_counter(check->counter));
    PUT(PMCNTENCLR, BIT(check->counter));
    expect_equal("count-once-stopped", count, armpmu_read_counter(check->counter));
    PUT(PMCNTENSET, BIT(check->counter));
    expect_equal("count-once-started", count, armpmu_read_counter(check->counter));
}
