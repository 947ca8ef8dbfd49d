/* PMCR's divider and fixed fields, PMSELR, PMCEID0 and the filter bits. */
#include "tests/target/aarch32/support.h"

static void expect_cycles_per_count(uint32_t counter, uint64_t wanted)
{
    if (armpmu_advertises(EVENT_CPU_CYCLES))
        expect_divisor(counter, wanted);
    else
        check_skip("nothing says that an event counter can count CPU_CYCLES");
}

/* With PMCR.D clear, the cycle counter keeps pace with CPU_CYCLES on an event counter. */
CHECK(cycle_rate, "cycle-counter-rate", "Armv7 ARM PMCR.D", EACH_EVENT_COUNTER)
{
    expect_cycles_per_count(check->counter, 1);
}

/* PMCR.D divides the cycle counter by 64, and not CPU_CYCLES. */
CHECK(pmcr_divider, "pmcr-divider", "Armv7 ARM PMCR.D", EACH_EVENT_COUNTER)
{
    SET(PMCR, PMCR_D);
    expect_cycles_per_count(check->counter, DIVISOR);
}

/* PMCR.N, IMP and IDCODE ignore writes. */
CHECK(pmcr_read_only, "pmcr-read-only", "Armv7 ARM PMCR.N, IMP, IDCODE", CHECK_ONCE)
{
    expect_pmcr_fixed();
}

/* PMSELR holds the number of each event counter. */
CHECK(selector, "pmselr-read-back", "Armv7 ARM PMSELR.SEL", EACH_EVENT_COUNTER)
{
    PUT(PMSELR, check->counter ? 0 : aarch32_event_counters() - 1);
    PUT(PMSELR, check->counter);
    expect_equal("sel", check->counter, SYSREG_FIELD(PMSELR, PMSELR_SEL));
}

/* PMXEVTYPER reaches the type of the selected counter, and of no other. */
CHECK(selected_type, "selected-type", "Armv7 ARM PMXEVTYPER", EACH_EVENT_COUNTER)
{
    uint64_t others = check->inventory->present & ARMPMU_EVENT_COUNTERS & ~BIT(check->counter);

    FOR_EACH_BIT (other, others)
        set_type(other, EVENT_SW_INCR);
    set_type(check->counter, ARMPMU_QUIET_EVENT);
    FOR_EACH_BIT (other, others)
        expect_equal("other-type", EVENT_SW_INCR, armpmu_read_type(other) & UINT8_MAX);
    expect_equal("own-type", ARMPMU_QUIET_EVENT, armpmu_read_type(check->counter) & UINT8_MAX);
}

/* From PMUv2 on, P and U each read back by themselves, and so does NSH where there is Hyp mode. */
CHECK(type_filter_bits, "type-filter-bits", "Armv7 ARM PMXEVTYPER", EACH_COUNTER | PMU_FILTERS)
{
    uint64_t bits = PMEVTYPER_P | PMEVTYPER_U | (core_has_hyp() ? PMEVTYPER_NSH : 0);

    FOR_EACH_BIT (bit, bits) {
        set_type(check->counter, BIT(bit));
        expect_equal(named("bit-%u", bit), BIT(bit), armpmu_read_type(check->counter) & bits);
    }
}

/* From PMUv2 on, PMCEID0 can be read, and advertises increments, cycles and instructions. */
CHECK(required, "required-events", "Armv7 ARM PMCEID0", CHECK_ONCE | PMU_PROGRAMMABLE)
{
    if (!need_version(PERFMON_V2) || !expect_equal("pmceid0-readable", true, aarch32_has_pmceid()))
        return;
    expect_equal("event-0x0-advertised", true, armpmu_advertises(EVENT_SW_INCR));
    expect_equal("event-0x11-advertised", true, armpmu_advertises(EVENT_CPU_CYCLES));
    expect_equal("inst-retired-or-inst-spec-advertised", true,
                 armpmu_advertises(EVENT_INST_RETIRED) || armpmu_advertises(EVENT_INST_SPEC));
}

/* PMOVSR clears the flags that are written as ones, and no others. */
CHECK(clear_flags, "pmovsr-clears-ones", "Armv7 ARM PMOVSR", EACH_COUNTER)
{
    if (!(check->live & BIT(check->counter))) {
        check_unchecked("the counter was not seen to count");
        return;
    }
    raise_flag(check);
    PUT(PMOVSR, ~BIT(check->counter));
    expect_equal("flag-after-other-bits", true, flag_of(check->counter));
    PUT(PMOVSR, BIT(check->counter));
    expect_equal("flag-after-own-bit", false, flag_of(check->counter));
}
