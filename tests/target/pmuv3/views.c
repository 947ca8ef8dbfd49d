/* The selected and the direct view of a counter, and the fields of its type register. */
#include "tests/target/pmuv3/support.h"

/* Reserved in every version so far. PMCCFILTR_EL0 has no event number either. */
#define PMEVTYPER_RES0 (BIT(23) | BITS(19, 16))

/* PMSELR_EL0 holds the number of any counter, 31 included. */
CHECK(selector, "pmselr-read-back", "Arm ARM D24.5.22 PMSELR_EL0.SEL", EACH_COUNTER)
{
    PUT(pmselr_el0, ARMPMU_CYCLE);
    PUT(pmselr_el0, check->counter);
    expect_equal("sel", check->counter, SYSREG_FIELD(pmselr_el0, PMSELR_SEL));
}

/* PMXEVCNTR_EL0 reads and writes the whole of the selected counter, and no other. */
CHECK(selected_count, "selected-count", "Arm ARM D24.5.27 PMXEVCNTR_EL0", EACH_EVENT_COUNTER)
{
    uint64_t own = sentinel(check, check->counter);
    uint64_t inverse = own ^ WIDTH_MASK(check->inventory->counters[check->counter].width);
    uint64_t before[ARMPMU_CYCLE + 1] = {0};

    FOR_EACH_BIT (counter, check->inventory->present) {
        set_count(counter, sentinel(check, counter));
        before[counter] = armpmu_read_counter(counter);
    }
    PUT(pmselr_el0, check->counter);
    expect_equal("selected-read", own, SYSREG_READ(pmxevcntr_el0));
    PUT(pmxevcntr_el0, inverse);
    FOR_EACH_BIT (counter, check->inventory->present & ~BIT(check->counter))
        expect_equal("other-counter", before[counter], armpmu_read_counter(counter));
    expect_equal("direct-read", inverse, armpmu_read_counter(check->counter));
}

/* PMXEVTYPER_EL0 is the selected counter's type register, and PMCCFILTR_EL0 for number 31. */
CHECK(selected_type, "selected-type", "Arm ARM D24.5.28 PMXEVTYPER_EL0", EACH_COUNTER)
{
    bool cycle = check->counter == ARMPMU_CYCLE;
    uint64_t first = PMEVTYPER_P | (cycle ? 0 : EVENT_CPU_CYCLES);
    uint64_t second = PMEVTYPER_U | (cycle ? 0 : EVENT_INST_RETIRED);

    FOR_EACH_BIT (counter, check->inventory->present)
        set_type(counter, counter == check->counter ? first : 0);
    PUT(pmselr_el0, check->counter);
    expect_equal("selected-read", first, SYSREG_READ(pmxevtyper_el0));
    PUT(pmxevtyper_el0, second);
    FOR_EACH_BIT (counter, check->inventory->present & ~BIT(check->counter))
        expect_equal("other-type", 0, armpmu_read_type(counter));
    expect_equal("direct-read", second, armpmu_read_type(check->counter));
}

/* Each filter bit that the core implements reads back by itself. */
CHECK(type_filter_bits, "type-filter-bits", "Arm ARM D24.5.1, D24.5.12 PMEVTYPER<n>_EL0",
      EACH_COUNTER)
{
    uint64_t bits = implemented_filter_bits();

    FOR_EACH_BIT (bit, bits) {
        set_type(check->counter, BIT(bit));
        expect_equal(named("bit-%u", bit), BIT(bit), armpmu_read_type(check->counter) & bits);
    }
}

static void expect_event_reads_back(uint32_t counter, uint64_t event)
{
    uint64_t field = pmuv3_version() >= PMUV3P1 ? PMEVTYPER_EVTCOUNT : BITS(9, 0);

    set_type(counter, event);
    expect_equal("event-number", event, armpmu_read_type(counter) & field);
}

/* A common event's number reads back, implemented or not. From PMUv3p8 on, any number does. */
CHECK(type_event_number, "type-event-number", "Arm ARM D24.5.12 PMEVTYPER<n>_EL0.evtCount",
      EACH_EVENT_COUNTER)
{
    for (uint64_t event = 0; event < PMCEID_RUN; event++) {
        expect_event_reads_back(check->counter, event);
        if (pmuv3_version() >= PMUV3P1)
            expect_event_reads_back(check->counter, PMCEID_EXTENDED + event);
    }
    if (pmuv3_version() >= PMUV3P8) {
        FOR_EACH_BIT (bit, PMEVTYPER_EVTCOUNT)
            expect_event_reads_back(check->counter, BIT(bit));
    }
}

/* Reserved bits of a type register have no effect on counting. They may keep what is written. */
CHECK(type_reserved_bits, "type-reserved-bits", "Arm ARM D24.5.1, D24.5.12 PMEVTYPER<n>_EL0",
      EACH_COUNTER)
{
    uint32_t counter = check->counter;
    uint64_t reserved = PMEVTYPER_RES0 | (counter == ARMPMU_CYCLE ? PMEVTYPER_EVTCOUNT : 0);

    if (pmuv3_version() > PMUV3P9) {
        check_skip("this version of the PMU may define those bits");
        return;
    }
    start_counting(counter, EVENT_SW_INCR);
    set_type(counter, armpmu_read_type(counter) | reserved);
    check_note(armpmu_read_type(counter) & reserved ? "some are stored" : "they read as zero");
    expect_counting("counts-with-reserved-bits-set", true, counter, arch_home_mode());
}
