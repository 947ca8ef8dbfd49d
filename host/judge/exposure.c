#include "host/judge/exposure.h"

#include <math.h>
#include <stdlib.h>

/* Linux's fastest timer, 1,000 Hz, on a core slowed to 400 MHz. Some PMUs count one a tick. */
#define CYCLES_IN_A_TICK 400000

/* A burst of handlers can last through a whole series, and add several times the usual spread. */
#define HANDLED_SPREADS 4

#define HIDDEN_DISTURBANCES 3

static int compare_rates(const void *one, const void *other)
{
    return (*(const double *)one > *(const double *)other) -
           (*(const double *)one < *(const double *)other);
}

static bool may_count_time(const struct expectation *expectation)
{
    FOR_EACH (clause, expectation->clauses)
        if (expression_has(&clause->expression, TERM_CYCLES))
            return true;
    return expectation->resembles_cycles;
}

/*
 * The counts that interrupt handlers may add in each cycle. Frequent interrupts hit every run of a
 * slow kernel about equally, so its own spread does not show them. The median kernel's spread does,
 * and a rare spike does not raise that.
 */
static double handled_in_a_cycle(const struct counter_evidence *evidence)
{
    LIST(double) rates = {0};

    FOR_EACH (series, evidence->all_series)
        if (series_cycles(series) > 0)
            *LIST_ADD(rates) = interval_noise(series->logged) / series_cycles(series);
    if (!rates.count)
        return 0;
    qsort(rates.items, rates.count, sizeof(double), compare_rates);
    return HANDLED_SPREADS * rates.items[rates.count / 2];
}

static double most_cycles_for_an_instruction(const struct counter_evidence *evidence)
{
    double most = 0;

    FOR_EACH (series, evidence->all_series)
        if (series_instructions(evidence, series) > 0)
            most = fmax(most, series_cycles(series) / series_instructions(evidence, series));
    return most;
}

/*
 * A few rounds may each meet the same few disturbances, and so seem steady. The least spread of any
 * kernel shows what one disturbance adds. Spreads of one may come from a rate that is not whole, so
 * they stand for a single count.
 */
static double hidden_counts(const struct counter_evidence *evidence)
{
    double grain = INFINITY;
    double widest = 0;

    FOR_EACH (series, evidence->all_series) {
        double spread = interval_spread(series->logged);

        widest = fmax(widest, spread);
        if (spread > 1)
            grain = fmin(grain, spread);
    }
    return widest > 1 ? HIDDEN_DISTURBANCES * grain : widest;
}

/* A kernel whose cycles were not taken, as a generated one's are not, may be the slowest of all. */
void exposure_estimate(struct counter_evidence *evidence)
{
    double handled = handled_in_a_cycle(evidence);
    double slowest = most_cycles_for_an_instruction(evidence);
    double hidden = hidden_counts(evidence);
    bool timed = may_count_time(evidence->expectation);

    FOR_EACH (series, evidence->all_series) {
        double cycles = series_cycles(series) > 0 ? series_cycles(series)
                                                  : slowest * series_instructions(evidence, series);

        series->exposure =
            (struct exposure){handled * cycles, timed, cycles / CYCLES_IN_A_TICK, hidden};
    }
}
