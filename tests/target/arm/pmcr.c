/* The fields of PMCR that AArch64 and AArch32 have, and Armv8.1-M has not. */
#include "tests/target/arm/support.h"

#define RATIO_PASSES 4096

static uint32_t sample(uint32_t counter)
{
    armpmu_sync();
    return (uint32_t)armpmu_read_counter(counter);
}

/*
 * The reads cannot be made at one instant, so the cycle counter's interval is held between a
 * shorter and a longer one.
 */
void expect_divisor(uint32_t counter, uint64_t wanted)
{
    start_counting(counter, EVENT_CPU_CYCLES);
    start_counting(ARMPMU_CYCLE, EVENT_CPU_CYCLES);

    uint32_t outer = sample(counter);
    uint32_t ticks = sample(ARMPMU_CYCLE);
    uint32_t inner = sample(counter);

    check_spin(arch_home_mode(), RATIO_PASSES);
    inner = sample(counter) - inner;
    ticks = sample(ARMPMU_CYCLE) - ticks;
    outer = sample(counter) - outer;

    if (!ticks && !(stimulus_live() & ARMPMU_CYCLE_BIT)) {
        check_unchecked("the cycle counter was not seen to count");
        return;
    }

    /* The divisor lies between these two. Take the one nearest to what is wanted. */
    uint64_t least = ticks ? (inner + ticks / 2) / ticks : 0;
    uint64_t most = ticks ? (outer + ticks / 2) / ticks : 0;
    uint64_t seen = wanted < least ? least : wanted > most ? most : wanted;

    expect_range("cycles-per-count", wanted - wanted / 32, wanted + wanted / 32, seen);
}

void expect_pmcr_fixed(void)
{
    uint64_t before = SYSREG_READ(PMCR);
    uint64_t fixed = PMCR_N | PMCR_IMP | (before & PMCR_IMP ? PMCR_IDCODE : 0);

    PUT(PMCR, before ^ fixed);
    expect_equal("fields-after-write", before & fixed, SYSREG_READ(PMCR) & fixed);
    PUT(PMCR, before);
}
