/* HDCR.HPMN, which keeps a second range of event counters for Hyp mode. */
#include "tests/target/aarch32/support.h"

static void partition_at(uint32_t first_reserved, bool enabled)
{
    aarch32_write_hdcr(FIELD_PUT(HDCR_HPMN, first_reserved) | (enabled ? HDCR_HPME : 0));
}

/* The lower modes read HPMN as PMCR.N, and Hyp mode reads the true number. */
CHECK(hpmn_number, "hpmn-number", "Armv7 ARM HDCR.HPMN", EACH_EVENT_COUNTER)
{
    if (!need_hyp())
        return;
    partition_at(check->counter + 1, false);
    expect_equal("n-in-hyp", bit_count(check->inventory->present) - 1,
                 aarch32_counters_seen_by(MODE_HYP));
    expect_equal("n-in-svc", check->counter + 1, aarch32_counters_seen_by(MODE_SVC));
    expect_equal("n-in-usr", check->counter + 1, aarch32_counters_seen_by(MODE_USR));
}

static void check_in_hyp(uintptr_t counter, uintptr_t gain, __attribute__((unused)) uintptr_t third)
{
    uint64_t before = armpmu_read_counter(counter);

    increment(BIT(counter));
    *(uint64_t *)gain = armpmu_read_counter(counter) - before;
}

/* HDCR.HPME enables a reserved counter, and PMCR.E does not. */
CHECK(hpme, "hdcr-hpme", "Armv7 ARM HDCR.HPME", EACH_EVENT_COUNTER)
{
    if (!need_hyp())
        return;
    if (check->counter == 0) {
        check_skip("counter 0 cannot be reserved");
        return;
    }
    start_counting(check->counter, EVENT_SW_INCR);
    for (uint32_t setting = 0; setting < 4; setting++) {
        bool e = setting & 1;
        bool hpme = setting & 2;
        uint64_t gain = 0;

        ASSIGN(PMCR, PMCR_E, e);
        partition_at(check->counter, hpme);
        arch_run_in(MODE_HYP, check_in_hyp, check->counter, (uintptr_t)&gain, 0);
        expect_equal(named("counts-with-e%u-hpme%u", e, hpme), hpme, gain);
    }
}
