#include "tests/target/portable/edge.h"

#include "tests/target/growth.h"
#include "tests/target/portable/support.h"

bool edge_find_least(const struct pmu_driver *driver, uint32_t counter, enum pmu_edge edge,
                     struct pmu_edge_count *least)
{
    struct tally tally = {0};

    *least = (struct pmu_edge_count){.seen = UINT64_MAX};
    for (uint32_t attempt = 0; attempt < 4 * ATTEMPTS; attempt++) {
        struct pmu_edge_count count = driver->edge(counter, edge);

        if (count.seen <= least->seen)
            *least = count;
        tally_add(&tally, count.seen);
        if (least->seen <= least->high ? attempt > 0
                                       : tally_nearly_repeats(&tally, GROWTH_THOROUGH))
            return true;
    }
    return false;
}
