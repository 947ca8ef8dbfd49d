/* Exactly when an overflow is signalled, and what keeps its flag. */
#include "tests/target/sun4/support.h"

#define DISTANCE      48
#define SETTLE_PASSES 32

static void provoke_and_settle(uint32_t events)
{
    sun4_provoke(events);
    check_spin(arch_home_mode(), SETTLE_PASSES);
}

/* One event at a time: how many came before the flag, and how many before the interrupt. */
static void approach_wrap(const struct check *check, uint32_t *to_flag, uint32_t *to_interrupt)
{
    *to_flag = *to_interrupt = 0;
    for (uint32_t event = 0; event <= DISTANCE; event++) {
        provoke_and_settle(event != 0);
        *to_flag += !(check->driver->overflows() & BIT(check->counter));
        *to_interrupt += !sun4_interrupts;
    }
}

/*
 * Fed one event at a time, the counter sets its flag and interrupts with the event that wraps it.
 * The T-series may do both up to 16 events sooner, and the report says how many.
 */
CHECK(overflow_point, "overflow-point", "illumos opl_pcbe.c, OVF; niagara2_pcbe.c, PIC_IN_OV_RANGE",
      CHECK_EACH)
{
    struct crowd alone;
    uint32_t to_flag;
    uint32_t to_interrupt;

    if (!sun4_open_quiet(&alone, BIT(check->counter)))
        return;
    check->driver->write(check->counter, PIC_LOWER - DISTANCE + 1);

    /* A counter that does not take its preset fails write-read, and would only mislead here. */
    if (session.driver->read(check->counter) != PIC_LOWER - DISTANCE + 1) {
        check_unchecked("the counter did not take its preset");
        return;
    }
    sun4_count_interrupts();
    check->driver->allow_interrupts(BIT(check->counter));
    check->driver->start(&alone.group);
    approach_wrap(check, &to_flag, &to_interrupt);
    arch_overflow_interrupt(NULL);
    if (to_interrupt < DISTANCE)
        check_note("the interrupt came %u events early", DISTANCE - to_interrupt);
    expect_range("events-until-flag", DISTANCE - sun4_family.early_max, DISTANCE, to_flag);
    expect_range("events-until-interrupt", DISTANCE - sun4_family.early_max, DISTANCE,
                 to_interrupt);
}

/*
 * With every flag set, writes to the PCR that protect the flags keep them all, and clearing this
 * counter's keeps the others. That is OVRO on SPARC64, and HOLDOV on the T-series.
 */
CHECK(flags_kept, "flags-kept", "illumos opl_pcbe.c, OVRO; niagara2_pcbe.c, HOLDOV", CHECK_EACH)
{
    uint64_t counters = check->live | BIT(check->counter);
    struct crowd all;

    if (!sun4_open_quiet(&all, counters))
        return;
    FOR_EACH_BIT (counter, counters)
        check->driver->write(counter, PIC_LOWER - 1);
    check->driver->start(&all.group);
    provoke_and_settle(DISTANCE);

    uint64_t flags = check->driver->overflows();
    if (!(flags & BIT(check->counter))) {
        check_unchecked("the wrap did not set the counter's flag");
        return;
    }
    check->driver->stop(&all.group);
    check->driver->start(&all.group);
    expect_equal("flags-changed-by-protected-writes", 0, check->driver->overflows() ^ flags);
    check->driver->clear_overflows(BIT(check->counter));
    expect_equal("flags-changed-by-clearing-one", BIT(check->counter),
                 check->driver->overflows() ^ flags);
}
