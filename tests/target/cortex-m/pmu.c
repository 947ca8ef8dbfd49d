/* What the PMU of Armv8.1-M has of its own, and what both units refuse to unprivileged code. */
#include "pmu/cortex-m/dwt.h"
#include "tests/target/arm/support.h"

#define EACH_PMU_COUNTER (CHECK_EACH | PMU_FLAGS)
#define PMU_ONCE         (CHECK_ONCE | PMU_FLAGS)

#define EVENT_COUNTERS_MIN 2
#define TT_S               BIT(22)
#define SPIN_PASSES        64

/* PMU_TYPE gives at least two event counters and a cycle counter. */
CHECK(type, "pmu-type", "Armv8-M ARM B15.1", PMU_ONCE)
{
    uint32_t type = SYSREG_READ(PMU_TYPE);

    expect_equal("cycle-counter", true, FIELD_GET(PMU_TYPE_CC, type));
    expect_range("event-counters", EVENT_COUNTERS_MIN, ARMPMU_CYCLE, FIELD_GET(PMU_TYPE_N, type));
}

/* PMU_CCNTR and DWT_CYCCNT are one register. */
CHECK(alias, "cycle-counter-alias", "Armv8-M ARM B15.5", PMU_ONCE)
{
    uint32_t value = (uint32_t)sentinel(check, ARMPMU_CYCLE);

    set_count(ARMPMU_CYCLE, value);
    expect_equal("dwt-cyccnt", value, dwt_read(DWT_CYCCNT));
    PUT(dwt_address(DWT_CYCCNT), ~value);
    expect_equal("pmu-ccntr", ~value, armpmu_read_counter(ARMPMU_CYCLE));
}

/* TT calls an address Secure only when it runs in Secure state. */
static bool runs_secure(void)
{
    register uintptr_t answer __asm__("r0") = (uintptr_t)runs_secure;

    /* TT r0, r0, which an assembler for Armv7-M lacks. */
    __asm__ volatile(".inst.w 0xe840f000" : "+r"(answer));
    return answer & TT_S;
}

/* DWT_CTRL.CYCDISS stops the cycle counter in Secure state. */
CHECK(secure_cycles, "cycle-counter-secure", "Armv8-M ARM DWT_CTRL.CYCDISS", PMU_ONCE)
{
    if (!runs_secure() || !(check->live & ARMPMU_CYCLE_BIT)) {
        check_skip("needs Secure state, and a cycle counter that counts there");
        return;
    }
    start_counting(ARMPMU_CYCLE, EVENT_CPU_CYCLES);
    SET(DWT_CTRL, DWT_CTRL_CYCDISS);
    settle();
    expect_counting("counts-with-cycdiss-set", false, ARMPMU_CYCLE, arch_home_mode());
    CLEAR(DWT_CTRL, DWT_CTRL_CYCDISS);
    expect_counting("counts-with-cycdiss-clear", true, ARMPMU_CYCLE, arch_home_mode());
}

/* CPU_CYCLES keeps pace with the cycle counter. Its interval lies between two of the other's. */
CHECK(cycle_pace, "cycle-counter-pace", "Armv8-M ARM B15.10 CPU_CYCLES",
      EACH_PMU_COUNTER | PMU_PROGRAMMABLE)
{
    start_counting(check->counter, EVENT_CPU_CYCLES);
    start_counting(ARMPMU_CYCLE, EVENT_CPU_CYCLES);

    uint64_t outer = armpmu_read_counter(ARMPMU_CYCLE);
    uint64_t events = armpmu_read_counter(check->counter);
    uint64_t inner = armpmu_read_counter(ARMPMU_CYCLE);

    check_spin(arch_home_mode(), SPIN_PASSES);
    inner = armpmu_read_counter(ARMPMU_CYCLE) - inner;
    events = (armpmu_read_counter(check->counter) - events) & ARMPMU_SHORT_COUNT;
    outer = armpmu_read_counter(ARMPMU_CYCLE) - outer;
    if (outer > ARMPMU_SHORT_COUNT || !inner)
        check_unchecked("the cycle counter stood still, or ran long enough for a wrap");
    else
        expect_range("cycles", inner, outer, events);
}

/* An increment carries into each of an event counter's 16 bits, and only the last sets the flag. */
CHECK(carries, "carry-into-each-bit", "Armv8-M ARM B15.1", EACH_PMU_COUNTER | PMU_PROGRAMMABLE)
{
    for (uint32_t bit = 1; bit <= PMU_EVCNTR_WIDTH; bit++) {
        expect_equal(named("value-after-carry-%u", bit), BIT(bit) & ARMPMU_SHORT_COUNT,
                     advance_from(check->counter, WIDTH_MASK(bit)));
        expect_equal(named("flag-after-carry-%u", bit), bit == PMU_EVCNTR_WIDTH,
                     flag_of(check->counter));
    }
}

/* With PMU_CTRL.FZO, an event counter stops at its own overflow. Without it, it counts on. */
CHECK(freeze, "freeze-on-overflow", "Armv8-M ARM PMU_CTRL.FZO", EACH_PMU_COUNTER | PMU_PROGRAMMABLE)
{
    uint32_t counter = check->counter;

    advance_from(counter, ARMPMU_SHORT_COUNT);
    start_counting(counter, EVENT_SW_INCR);
    expect_counting("counts-with-fzo-clear", true, counter, arch_home_mode());
    if (!(SYSREG_READ(PMU_TYPE) & PMU_TYPE_FZO)) {
        check_note("PMU_TYPE says that there is no FZO");
        return;
    }
    SET(PMCR, PMCR_FZO);
    expect_counting("counts-with-fzo-set", false, counter, arch_home_mode());
    PUT(PMOVSCLR, BIT(counter));
    expect_counting("counts-once-the-flag-is-clear", true, counter, arch_home_mode());
}

/* An unprivileged read of a counter, of the DWT or of the PMU, takes a BusFault. */
CHECK(unprivileged, "unprivileged-read", "Armv7-M ARM and Armv8-M ARM, access to the PPB",
      CHECK_EACH | CHECK_IDLE_TOO)
{
    bool dwt = check->inventory->counters[check->counter].capabilities & DWT_ANY;
    uintptr_t address =
        dwt ? dwt_address(check->counter) : PMU_EVCNTR + check->counter * sizeof(uint32_t);
    uint32_t value;

    arch_probe_begin();
    __asm__ volatile("ldrt %0, [%1]" : "=r"(value) : "r"(address) : "memory");
    expect_equal("bus-fault", true, (arch_probe_end().cause & CFSR_PRECISERR) != 0);
}
