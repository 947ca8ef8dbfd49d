/* Writes to mhpmevent while its counter runs. */
#include "tests/target/hpm/support.h"

#define SELECTS (CHECK_EACH | PMU_PROGRAMMABLE)

/* Event 0 is no event, with or without mode filters beside it. */
CHECK(event_zero, "event-zero", CLAUSE_MONITOR, SELECTS)
{
    if (!start_stimulus(check))
        return;
    hpm_write_event(check->counter, 0);
    expect_equal("gain", 0, counter_gain(check));
    if (!(hpm_features.filtered & hpm_bit(check->counter)) || !start_stimulus(check))
        return;
    hpm_write_event(check->counter, MHPMEVENT_UINH);
    expect_equal("gain-with-filter", 0, counter_gain(check));
}

/* A new selector replaces the old one, with no write of 0 between them. */
CHECK(event_change, "event-change", CLAUSE_MONITOR, SELECTS)
{
    if (!start_stimulus(check))
        return;

    uint64_t busy = hpm_read_event(check->counter);
    uint64_t gain = counter_gain(check);
    uint64_t again = counter_gain(check);

    gain = again < gain ? again : gain;

    uint64_t quiet = gain >= 8 ? find_other_selector(check, busy, 0, gain / 8) : 0;

    if (!quiet) {
        check_unchecked("found no quiet event to change to");
        return;
    }
    hpm_write_event(check->counter, busy);
    hpm_write_event(check->counter, quiet);
    expect_equal("old-event-still-counts", false, counter_gain(check) > gain / 2);
    hpm_write_event(check->counter, 0);
    hpm_write_event(check->counter, quiet);
    hpm_write_event(check->counter, busy);
    expect_equal("new-event-counts", true, counter_gain(check) > gain / 2);
}

/* A selector decides what adds to a counter. Changing it neither drops nor invents a count. */
CHECK(event_change_keeps_count, "event-change-keeps-count", CLAUSE_MONITOR, SELECTS)
{
    if (!start_stimulus(check))
        return;

    uint64_t selector = hpm_read_event(check->counter);

    /* Far more than the few instructions round a write can add. */
    provoke(check, 8);

    uint64_t counted = counter_value(check);

    hpm_write_event(check->counter, 0);

    uint64_t deselected = counter_value(check);

    provoke(check, 16);

    uint64_t held = counter_value(check);

    hpm_write_event(check->counter, selector);

    uint64_t selected = counter_value(check);

    expect_equal("deselecting-lowers-it", false, deselected < counted || held < counted);
    expect_equal("selecting-adds-the-gap", false, selected > deselected + counted);
}
