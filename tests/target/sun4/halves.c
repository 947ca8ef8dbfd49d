/* Two counters share the PIC, and the checks here use an event whose count they control. */
#include "tests/target/sun4/support.h"

#define SENTINEL UINT64_C(0x5a5a5a5a)
#define EVENTS   40

static uint64_t counted_beside(const struct check *check, struct crowd *pair, uint64_t preset)
{
    uint32_t other = check->counter ^ 1;

    check->driver->write(check->counter, preset);
    check->driver->write(other, SENTINEL);
    check->driver->start(&pair->group);

    uint64_t before = session.driver->read(other);
    sun4_provoke(EVENTS);

    uint64_t counted = session.driver->read(other) - before;
    check->driver->stop(&pair->group);
    return counted;
}

/* A counter that wraps carries nothing into the other half of the PIC, which counts on as before.
 */
CHECK(separate_halves, "separate-halves", "illumos opl_pcbe.c and niagara2_pcbe.c, the PIC",
      CHECK_EACH)
{
    struct crowd pair;

    if (!sun4_open_quiet(&pair, BIT(check->counter) | BIT(check->counter ^ 1)))
        return;
    if (counted_beside(check, &pair, 0) != EVENTS) {
        check_unchecked("the other half miscounts even without a wrap");
        return;
    }

    /* A carry comes each time. A rare error of the other half's own does not. */
    uint64_t counted = counted_beside(check, &pair, PIC_LOWER - EVENTS / 2);
    if (counted != EVENTS)
        counted = counted_beside(check, &pair, PIC_LOWER - EVENTS / 2);
    expect_equal("counted-by-the-other-half", EVENTS, counted);
}

/*
 * While its event is quiet, a running counter reads as written in the very next instruction, and
 * counts on from there.
 */
CHECK(live_write, "live-write", "illumos opl_pcbe.c and niagara2_pcbe.c, presets", CHECK_EACH)
{
    struct crowd alone;
    uint64_t seen;

    if (!sun4_open_quiet(&alone, BIT(check->counter)))
        return;
    check->driver->start(&alone.group);

    /* On SPARC64 this also selects the counter's pair. */
    session.driver->read(check->counter);
    __asm__ volatile("wr %1, 0, %%pic\nrd %%pic, %0"
                     : "=r"(seen)
                     : "r"(pic_with_half(0, check->counter, SENTINEL))
                     : "memory");
    sun4_provoke(EVENTS);

    uint64_t later = session.driver->read(check->counter);
    expect_equal("value-after-write", SENTINEL, pic_half(seen, check->counter));
    expect_equal("counted-after-write", EVENTS, later - pic_half(seen, check->counter));
}

/* With only such events between them, a start and a stop neither lose nor add one. */
CHECK(exact_window, "exact-window", "illumos opl_pcbe.c and niagara2_pcbe.c, PCR.ST", CHECK_EACH)
{
    struct crowd alone;

    if (!sun4_open_quiet(&alone, BIT(check->counter)))
        return;

    uint64_t before = session.driver->read(check->counter);
    sun4_provoke(EVENTS / 2);
    check->driver->start(&alone.group);
    sun4_provoke(EVENTS);

    /* The T2 gathers events for some cycles before it adds them, and a stop may strand them. */
    check_spin(arch_home_mode(), EVENTS);
    check->driver->stop(&alone.group);
    sun4_provoke(EVENTS / 4);
    expect_equal("events-counted", EVENTS,
                 (session.driver->read(check->counter) - before) & PIC_LOWER);
}
