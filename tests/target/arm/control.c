/* PMCR's enable and resets, and what must outlast a write. */
#include "tests/target/arm/support.h"

/* PMCR_EL0.E stops and starts a counter that is enabled. */
ARM_CHECK(pmcr_enable, "pmcr-enable", "Arm ARM D24.5.8 PMCR_EL0.E", PMU_TOPIC_ENABLING,
          EACH_COUNTER)
{
    start_counting(check->counter, EVENT_SW_INCR);
    CLEAR(PMCR, PMCR_E);
    expect_counting("counts-with-e-clear", false, check->counter, arch_home_mode());
    SET(PMCR, PMCR_E);
    expect_counting("counts-with-e-set", true, check->counter, arch_home_mode());
}

static void expect_reset(const struct check *check, uint64_t bit, bool affected)
{
    uint64_t value = sentinel(check, check->counter);

    /* The whole counter goes, even when it overflows at 32 bits. */
    CLEAR(PMCR, armpmu_long_controls());
    set_count(check->counter, value);
    CLEAR(PMCR, bit);
    expect_equal("value-after-writing-0", value, armpmu_read_counter(check->counter));
    SET(PMCR, bit);
    expect_equal("value-after-writing-1", affected ? 0 : value,
                 armpmu_read_counter(check->counter));
}

/* PMCR_EL0.P zeroes every bit of an event counter, and leaves the cycle counter alone. */
ARM_CHECK(pmcr_event_reset, "pmcr-event-reset", "Arm ARM D24.5.8 PMCR_EL0.P", PMU_TOPIC_VALUE,
          EACH_COUNTER)
{
    expect_reset(check, PMCR_P, check->counter != ARMPMU_CYCLE);
}

/* PMCR_EL0.C zeroes every bit of the cycle counter, and leaves the event counters alone. */
ARM_CHECK(pmcr_cycle_reset, "pmcr-cycle-reset", "Arm ARM D24.5.8 PMCR_EL0.C", PMU_TOPIC_VALUE,
          EACH_COUNTER)
{
    expect_reset(check, PMCR_C, check->counter == ARMPMU_CYCLE);
}

/* Resetting a counter neither sets nor clears its overflow flag. */
ARM_CHECK(pmcr_reset_keeps_flag, "pmcr-reset-keeps-flag", "Arm ARM D24.5.8 PMCR_EL0.P, C",
          PMU_TOPIC_OVERFLOW, EACH_COUNTER)
{
    set_count(check->counter, WIDTH_MASK(check->inventory->counters[check->counter].width));
    SET(PMCR, PMCR_P | PMCR_C);
    expect_equal("clear-flag-after-reset", false, flag_of(check->counter));
    raise_flag(check);
    SET(PMCR, PMCR_P | PMCR_C);
    expect_equal("set-flag-after-reset", true, flag_of(check->counter));
}

/* PMCR_EL0.P and C read as zero. */
ARM_CHECK(pmcr_write_only, "pmcr-write-only", "Arm ARM D24.5.8 PMCR_EL0.P, C", PMU_TOPIC_VALUE,
          CHECK_ONCE)
{
    SET(PMCR, PMCR_P | PMCR_C);
    expect_equal("p-and-c", 0, SYSREG_READ(PMCR) & (PMCR_P | PMCR_C));
}

/* An overflow flag outlasts further counting, and reads and writes of the counter. */
ARM_CHECK(flag_is_sticky, "overflow-flag-sticky", "Arm ARM D24.5.20 PMOVSCLR_EL0",
          PMU_TOPIC_OVERFLOW, EACH_COUNTER)
{
    advance_from(check->counter, WIDTH_MASK(check->inventory->counters[check->counter].width));
    expect_equal("flag-after-wrap", true, flag_of(check->counter));
    advance_from(check->counter, 0);
    expect_equal("flag-after-more-counting", true, flag_of(check->counter));
}

/* Writing a type register leaves the count as it is. */
ARM_CHECK(type_keeps_count, "type-keeps-count", "Arm ARM D24.5.12 PMEVTYPER<n>_EL0",
          PMU_TOPIC_SELECTING, EACH_COUNTER)
{
    uint32_t counter = check->counter;

    set_count(counter, sentinel(check, counter));
    set_type(counter, counter == ARMPMU_CYCLE ? 0 : EVENT_CPU_CYCLES);
    expect_equal("count", sentinel(check, counter), armpmu_read_counter(counter));
}
