#include "host/judge/exposure.h"

#include <math.h>
#include <stdlib.h>

/* Linux's fastest timer, 1,000 Hz, on a core slowed to 400 MHz. Some PMUs count one a tick. */
#define CYCLES_IN_A_TICK 400000

/*
 * A burst of handlers can last through a whole series. The busiest machine in Vince Weaver's
 * recordings took interrupts at nine times the usual rate.
 */
#define HANDLED_SPREADS 9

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
 * How much the median kernel's repeats differ, for each cycle or for each pass. Frequent interrupts
 * hit every run of a slow kernel about equally, so its own spread does not show them. The median
 * kernel's does, and a rare spike does not raise that.
 */
static double usual_noise(const struct counter_evidence *evidence, bool in_a_cycle)
{
    LIST(double) rates = {0};

    FOR_EACH (series, evidence->all_series) {
        double length = in_a_cycle ? series_cycles(series) : 1;

        if (length > 0)
            *LIST_ADD(rates) = interval_noise(series->logged) / length;
    }
    if (!rates.count)
        return 0;
    qsort(rates.items, rates.count, sizeof(double), compare_rates);

    double median = rates.items[rates.count / 2];
    memory_free(rates.items);
    return median;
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

/*
 * A kernel whose cycles were not taken, as a generated one's are not, may be the slowest of all. On
 * a core that cannot count cycles, only a kernel's own spread shows how long it is open to
 * handlers.
 */
void exposure_estimate(struct counter_evidence *evidence)
{
    double in_a_cycle = usual_noise(evidence, true);
    double slowest = most_cycles_for_an_instruction(evidence);
    bool usually_noisy = slowest == 0 && usual_noise(evidence, false) > 0;
    double hidden = hidden_counts(evidence);
    bool timed = may_count_time(evidence->expectation);

    FOR_EACH (series, evidence->all_series) {
        double cycles = series_cycles(series) > 0 ? series_cycles(series)
                                                  : slowest * series_instructions(evidence, series);
        double noise = usually_noisy ? interval_noise(series->logged) : in_a_cycle * cycles;

        series->exposure =
            (struct exposure){HANDLED_SPREADS * noise, timed, cycles / CYCLES_IN_A_TICK, hidden};
    }
}
