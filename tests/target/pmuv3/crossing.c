/* What is counted on the way from one level or Security state to another. */
#include "arch/arm/firmware.h"
#include "tests/target/pmuv3/support.h"
#include "wire/glob.h"

#define TRAPS 8

static void trap_repeatedly(uintptr_t count, uintptr_t second, uintptr_t third)
{
    (void)second;
    (void)third;
    while (count--)
        __asm__ volatile("udf #0");
}

static void count_only_in(uint32_t counter, enum armpmu_event event, enum arch_mode level)
{
    set_type(counter, armpmu_filter(ARCH_MODE_BIT(level)) | (counter == ARMPMU_CYCLE ? 0 : event));
    set_count(counter, 0);
    PUT(PMCNTENSET, BIT(counter));
}

/* An exception counts in the level that it is taken from. Interrupts can only add to that. */
CHECK(filter_exception, "filter-exception-entry", "Arm ARM D13.7.3.1", EACH_EVENT_COUNTER)
{
    uint64_t counts[2];

    if (!armpmu_advertises(EVENT_EXC_TAKEN)) {
        check_skip("PMCEID does not advertise EXC_TAKEN");
        return;
    }
    for (enum arch_mode level = EL0; level <= EL1; level++) {
        count_only_in(check->counter, EVENT_EXC_TAKEN, level);
        arch_probe_begin();
        arch_run_in(EL0, trap_repeatedly, TRAPS, 0, 0);
        arch_probe_end();
        settle();
        counts[level - EL0] = armpmu_read_counter(check->counter);
    }
    if (counts[0] < TRAPS && counts[1] < TRAPS)
        check_unchecked("neither level counted the exceptions");
    else
        expect_equal("counted-at-el0", true, counts[0] >= TRAPS);
}

static bool need_secure_firmware(uint32_t counter)
{
    if (!glob_matches("yes", check_fact("secure"))) {
        check_skip("the platform does not claim that its firmware hides Secure state");
        return false;
    }
    if (!level_exists(EL3) || level_reachable(EL3)) {
        check_skip("there is no firmware at EL3");
        return false;
    }
    return (counter != ARMPMU_CYCLE || need_version(PMUV3P5)) && need_firm_prohibition();
}

/*
 * With the fact secure=yes, a call to the firmware counts no cycles at EL3, though PMCR_EL0.DP is
 * clear. Before FEAT_PMUv3p5, firmware cannot hide all of them from the cycle counter.
 */
CHECK(secure_firmware, "firmware-hides-secure", "Arm ARM D13.5.4 MDCR_EL3.SPME, SCCD", EACH_COUNTER)
{
    if (!need_secure_firmware(check->counter))
        return;
    count_only_in(check->counter, EVENT_CPU_CYCLES, EL3);
    if (!psci_version_by_smc()) {
        check_skip("the firmware takes no calls");
        return;
    }
    settle();
    expect_equal("cycles-counted-at-el3", false, armpmu_read_counter(check->counter) != 0);
}
