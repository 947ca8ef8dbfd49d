#include "tests/target/growth.h"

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

struct growth workload_growth(const struct workload *workload, uint32_t passes, enum budget budget)
{
    struct tally tallies[2] = {0};
    struct tally *base = &tallies[0];
    struct tally *more = &tallies[1];
    struct repeat repeat = {budget, 2, tallies};

    do {
        tally_add(base, count_of(workload, GROWTH_BASE_PASSES));
        tally_add(more, count_of(workload, GROWTH_BASE_PASSES + passes));
    } while (repeat_again(&repeat,
                          budget != GROWTH_THOROUGH && tally_repeats(base) && tally_repeats(more)));

    bool steady = !repeat_is_spent(&repeat);
    return (struct growth){
        (int64_t)(more->least - base->least), steady,
        steady || (tally_is_nearly_confirmed(base) && tally_is_nearly_confirmed(more))};
}
