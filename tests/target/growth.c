#include "tests/target/growth.h"

#define ROUNDS_PER_HIT 4

/* Like meter_count(), it must add the same to every count. */
__attribute__((noinline)) static uint64_t count_paused(const struct pmu_group *group,
                                                       enum arch_mode mode)
{
    uint64_t before = meter_read(group);

    session.driver->stop(group);
    kernels_call(mode);
    session.driver->start(group);
    return (meter_read(group) - before) & meter_mask(group);
}

static uint64_t count_of(const struct workload *workload, uint32_t passes)
{
    if (kernels_ready(workload->kernel, passes))
        return 0;
    return (workload->paused ? count_paused : meter_count)(workload->group, workload->mode);
}

struct growth workload_growth(const struct workload *workload, uint32_t passes, uint32_t hits)
{
    struct tally base = {0};
    struct tally more = {0};
    bool steady = false;

    for (uint32_t round = 0; round < ROUNDS_PER_HIT * hits && !steady; round++) {
        tally_add(&base, count_of(workload, GROWTH_BASE_PASSES));
        tally_add(&more, count_of(workload, GROWTH_BASE_PASSES + passes));
        steady = base.hits >= hits && more.hits >= hits;
    }
    return (struct growth){(int64_t)(more.least - base.least), steady,
                           tally_nearly_repeats(&base, hits) && tally_nearly_repeats(&more, hits)};
}
