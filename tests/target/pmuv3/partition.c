/* MDCR_EL2.HPMN, which keeps a second range of event counters from EL1 and EL0. */
#include "tests/target/arm/pairs.h"
#include "tests/target/pmuv3/access.h"
#include "tests/target/pmuv3/support.h"

#define CLAUSE "Arm ARM D13.11.1 MDCR_EL2.HPMN"

static void read_number(uintptr_t result, __attribute__((unused)) uintptr_t second,
                        __attribute__((unused)) uintptr_t third)
{
    *(uint64_t *)result = pmuv3_event_counters();
}

static uint64_t counters_seen_by(enum arch_mode level)
{
    uint64_t number = 0;

    arch_run_in(level, read_number, (uintptr_t)&number, 0, 0);
    return number;
}

/* Calls one of a pair's functions at EL1. */
static void call(uintptr_t function, uintptr_t argument, uintptr_t result)
{
    if (result)
        *(uint64_t *)result = ((uint64_t(*)(void))function)();
    else
        ((void (*)(uint64_t))function)(argument);
}

static void el1_write(void (*write)(uint64_t), uint64_t value)
{
    arch_run_in(EL1, call, (uintptr_t)write, value, 0);
}

static uint64_t el1_read(uint64_t (*read)(void))
{
    uint64_t value = 0;

    arch_run_in(EL1, call, (uintptr_t)read, 0, (uintptr_t)&value);
    return value;
}

/* EL1 and EL0 read HPMN as PMCR_EL0.N, and EL2 reads the true number. */
CHECK(hpmn_number, "hpmn-number", "Arm ARM D24.5.8 PMCR_EL0.N", EACH_EVENT_COUNTER)
{
    if (!need_level(EL2))
        return;
    partition_at(check->counter + 1);
    expect_equal("n-at-el2", bit_count(check->inventory->present) - 1, counters_seen_by(EL2));
    expect_equal("n-at-el1", check->counter + 1, counters_seen_by(EL1));
    expect_equal("n-at-el0", check->counter + 1, counters_seen_by(EL0));
}

/* The last counter of the first range stays open to EL1 and EL0. */
CHECK(hpmn_first_range, "hpmn-first-range", CLAUSE, EACH_EVENT_COUNTER)
{
    if (!need_level(EL2))
        return;
    partition_at(check->counter + 1);
    start_counting(check->counter, EVENT_SW_INCR);
    expect_counting("counts-at-el1", true, check->counter, EL1);
    expect_accesses(EL1, check->counter);
    expect_accesses(EL0, check->counter);
}

/* To EL1, a reserved counter's bit in each set and clear register reads as zero. */
CHECK(hpmn_hides, "hpmn-hides-bits", CLAUSE, EACH_EVENT_COUNTER)
{
    if (!need_reserved(check->counter))
        return;
    for (const struct pair *pair = pairs; pair < pairs + PAIR_COUNT; pair++) {
        pair->set(BIT(check->counter));
        expect_equal(named("%s-bit-shows", pair->name), false,
                     (el1_read(pair->read_set) | el1_read(pair->read_clear)) != 0);
        pair->clear(BIT(check->counter));
    }
}

/* EL1 can neither set nor clear those bits. */
CHECK(hpmn_guards_bits, "hpmn-guards-bits", CLAUSE, EACH_EVENT_COUNTER)
{
    uint64_t own = BIT(check->counter);

    if (!need_reserved(check->counter))
        return;
    for (const struct pair *pair = pairs; pair < pairs + PAIR_COUNT; pair++) {
        el1_write(pair->set, own);
        expect_equal(named("%s-bit-after-set", pair->name), false, pair->read_set() != 0);
        pair->set(own);
        el1_write(pair->clear, own);
        expect_equal(named("%s-bit-after-clear", pair->name), true, pair->read_set() != 0);
        pair->clear(own);
    }
}

/* A software increment reaches a reserved counter from EL2, and not from EL1. */
CHECK(hpmn_guards_increment, "hpmn-guards-swinc", CLAUSE, EACH_EVENT_COUNTER)
{
    if (!need_reserved(check->counter))
        return;
    start_counting(check->counter, EVENT_SW_INCR);
    el1_write(increment, BIT(check->counter));
    expect_equal("count-after-el1", 0, armpmu_read_counter(check->counter));
    expect_counting("counts-at-el2", true, check->counter, EL2);
}

static void set_control(uint64_t bits)
{
    SET(pmcr_el0, bits);
}

/* PMCR_EL0.P resets a reserved counter from EL2, and not from EL1. */
CHECK(hpmn_guards_reset, "hpmn-guards-reset", CLAUSE, EACH_EVENT_COUNTER)
{
    uint32_t counter = check->counter;

    if (!need_reserved(counter))
        return;
    set_count(counter, sentinel(check, counter));
    el1_write(set_control, PMCR_P);
    expect_equal("count-after-el1", sentinel(check, counter), armpmu_read_counter(counter));
    set_count(counter, sentinel(check, counter));
    arch_run_in(EL2, call, (uintptr_t)set_control, PMCR_P, 0);
    expect_equal("count-after-el2", 0, armpmu_read_counter(counter));
}

/* EL1 neither reads nor changes a reserved counter's count or type, by either view. */
CHECK(hpmn_guards_counter, "hpmn-guards-counter", CLAUSE, EACH_EVENT_COUNTER)
{
    uint32_t counter = check->counter;
    uint64_t count = sentinel(check, counter);
    uint64_t type = PMEVTYPER_U | EVENT_CPU_CYCLES;

    if (!need_reserved(counter))
        return;
    FOR_EACH_ACCESS (access, OWNER_EVENT_COUNTER) {
        uint64_t value = 0;

        set_count(counter, count);
        set_type(counter, type);

        bool trapped = access_try(access, EL1, counter, &value).count;
        bool leaked = !trapped && (value == count || value == type);
        bool changed = armpmu_read_counter(counter) != count || armpmu_read_type(counter) != type;

        expect_equal(named("%s-gets-through", access->name), false, leaked || changed);
    }
}

/* With FEAT_FGT, such an access traps to EL2. */
CHECK(hpmn_traps, "hpmn-traps-counter", "Arm ARM D24.5.10, D24.5.27", EACH_EVENT_COUNTER)
{
    if (!need_reserved(check->counter) || !need_fine_grained_traps())
        return;
    FOR_EACH_ACCESS (access, OWNER_EVENT_COUNTER) {
        expect_equal(named("%s-trap-level", access->name), EL2,
                     access_try(access, EL1, check->counter, &(uint64_t){0}).to);
    }
}

static void expect_enabled_by(uint32_t counter, bool reserved, enum arch_mode level)
{
    for (uint32_t setting = 0; setting < 4; setting++) {
        bool e = setting & 1;
        bool hpme = setting & 2;

        ASSIGN(pmcr_el0, PMCR_E, e);
        ASSIGN(mdcr_el2, MDCR_EL2_HPME, hpme);
        expect_counting(
            named("%s-counts-with-e%u-hpme%u", reserved ? "reserved" : "unreserved", e, hpme),
            reserved ? hpme : e, counter, level);
    }
}

/* MDCR_EL2.HPME enables the reserved counters, and PMCR_EL0.E enables the rest. */
CHECK(hpme, "mdcr-el2-hpme", "Arm ARM D13.5.1.1 MDCR_EL2.HPME", EACH_COUNTER)
{
    if (!need_level(EL2))
        return;
    start_counting(check->counter, EVENT_SW_INCR);
    expect_enabled_by(check->counter, false, EL2);
    if (try_reserving(check->counter))
        expect_enabled_by(check->counter, true, EL2);
}

/* Where EL2 is disabled, Secure EL1 sees every counter, but each range keeps its own enable. */
CHECK(hpmn_secure, "hpmn-without-secure-el2", "Arm ARM D13.1.1, D13.5.1.1", EACH_EVENT_COUNTER)
{
    if (!need_level(EL3) || !need_level(EL2))
        return;
    level_set_security(LEVEL_SECURE_WITHOUT_EL2);
    start_counting(check->counter, EVENT_SW_INCR);
    expect_enabled_by(check->counter, false, EL1);
    if (try_reserving(check->counter))
        expect_enabled_by(check->counter, true, EL1);
    expect_equal("n-at-el1", bit_count(check->inventory->present) - 1, counters_seen_by(EL1));
}
