#include "host/judge/steadiness.h"

#include <math.h>
#include <string.h>

/* Only RTL counts as steady. On silicon a loop may run at another speed each time that it starts.
 */
void steadiness_find(const struct core_profile *core, struct counter_evidence *evidence)
{
    bool is_rtl = strcmp(core_evidence(core), "rtl") == 0;
    bool is_paced = false;
    double of_counts = 0;
    double of_cycles = 0;

    FOR_EACH (series, evidence->all_series) {
        is_paced |= series->pace != NULL;
        of_counts = fmax(of_counts, interval_spread(series->logged));
        of_cycles = fmax(of_cycles, series->pace ? interval_spread(series->pace) : 0);
    }
    evidence->steady = is_rtl && of_counts <= 1 && of_cycles <= 1;
    evidence->repeats_exactly = is_rtl && is_paced && of_cycles == 0;
}

/*
 * A rare interrupt would leave the least counts alone. Misses and hazards are left out, since the
 * cycles of the kernel that provokes them may not have been taken, and may vary.
 */
bool steadiness_refutes(const struct counter_evidence *evidence, const struct clause *clause,
                        const struct series *series, struct amount wanted)
{
    return evidence->repeats_exactly && amount_is_whole(wanted) &&
           !expression_is_nominal(&clause->expression, &evidence->knowledge->words) &&
           (series->slope.best != wanted.low || slope_bend(series->logged) > 0);
}

/* Misses may vary, as in a cache that evicts at random. Generated kernels are not for those. */
static bool has_exact_count(const struct counter_evidence *evidence, const struct series *series,
                            uint32_t choices)
{
    FOR_EACH (clause, evidence->expectation->clauses)
        if (clause_strength(clause) == STRENGTH_EXACT &&
            (series->kernel->recipe ||
             !expression_is_nominal(&clause->expression, &evidence->knowledge->words)) &&
            amount_is_whole(expression_value(&clause->expression, series->kernel, choices, NULL)))
            return true;
    return false;
}

/* An event that only relations describe may tick with another clock, and then differs by one. */
static double spread_allowed(const struct expectation *expectation)
{
    FOR_EACH (clause, expectation->clauses)
        if (clause_strength(clause) != STRENGTH_RELATION)
            return 0;
    return 1;
}

const char *steadiness_erratic_kernel(const struct counter_evidence *evidence, uint32_t choices)
{
    if (!evidence->repeats_exactly)
        return NULL;
    FOR_EACH (series, evidence->all_series)
        if (interval_spread(series->logged) > spread_allowed(evidence->expectation) &&
            (series->pace || has_exact_count(evidence, series, choices)))
            return series->kernel->name;
    return NULL;
}
