/* What the host needs in order to say why one of Arm's counters is silent. */
#include "pmu/arm/counters.h"
#include ARMPMU_PORT

#define SPIN_PASSES 1000

static uint64_t cycles_in_a_spin(uint64_t control)
{
    SYSREG_WRITE(PMCR, control);
    armpmu_sync();

    uint64_t before = armpmu_read_counter(ARMPMU_CYCLE);
    for (volatile uint32_t pass = 0; pass < SPIN_PASSES; pass++)
        continue;
    armpmu_sync();
    return (uint32_t)(armpmu_read_counter(ARMPMU_CYCLE) - before);
}

/* No register tells a lower level that counting is prohibited, but DP then stops the cycles too. */
void armpmu_explain(const struct pmu_observer *observer, uint32_t counter, uint32_t modes)
{
    uint64_t control = SYSREG_READ(PMCR);
    uint64_t filter = armpmu_filter(modes);

    armpmu_write_type(counter, filter);
    armpmu_write_type(ARMPMU_CYCLE, filter);
    SYSREG_WRITE(PMCNTENSET, BIT(counter) | ARMPMU_CYCLE_BIT);
    armpmu_sync();
    observer->state("gate-PMCR", control);
    observer->state("gate-PMCNTENSET", SYSREG_READ(PMCNTENSET));
    observer->state("gate-filter-written", filter);
    observer->state("gate-filter-read", armpmu_read_type(counter));
    observer->state("gate-cycles", cycles_in_a_spin(control));
    observer->state("gate-cycles-with-DP", cycles_in_a_spin(control | PMCR_DP));
}
