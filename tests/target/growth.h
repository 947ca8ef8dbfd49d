/* What more passes of a kernel add to a count: a slope over two lengths, for the checks. */
#pragma once

#include "tests/target/meter.h"

struct workload {
    const struct pmu_group *group; /* running; its first slot is read */
    const struct kernel *kernel;
    enum arch_mode mode;
    bool paused; /* stop the group while the kernel runs */
};

struct growth {
    int64_t counts;
    bool steady;        /* the minima behind it repeated */
    bool nearly_steady; /* they did to within one count, as on a counter that drifts */
};

#define GROWTH_BASE_PASSES 2

/* How far a growth that is only nearly steady may be from the truth. */
#define GROWTH_DOUBT 3

/* A quick growth is steady once its minima repeat. A deviation is believed only if thorough. */
#define GROWTH_QUICK    BUDGET_SOME
#define GROWTH_THOROUGH BUDGET_MANY

/* On RTL, a count of misses may never repeat. It is all the kernel's, so a few rounds show its
 * size. */
static inline enum budget growth_first_look(bool exact)
{
    return session_is_steady() && !exact ? BUDGET_FEW : GROWTH_QUICK;
}

struct growth workload_growth(const struct workload *workload, uint32_t passes, enum budget budget);
