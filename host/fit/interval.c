#include "host/fit/interval.h"

#include <math.h>

#include "host/fit/slope.h"

/* The scatter: the minima of two lengths may be off by so many times the widest spread. */
#define SCATTER_SPREADS 3

/* The lift: noise that raises every repeat by N counts makes them differ by about the root of N. */
#define LIFT_SQUARES 16

/* The most of a count that is put down to a busy sibling thread, or to a core that is throttled. */
#define LIFT_SHARE         0.4
#define LIFT_SHARE_OF_TIME 0.75

/* Noise can leave repeated minima on a line by chance, but not so much off in a pass. */
#define CHANCE_EXCESS (1.0 / 8)

/* The most that an exact count is taken to lose. Chips have been recorded losing a hundredth. */
#define EXACT_FALL_SHARE (1.0 / 16)

#define ROUNDING 1e-9

enum fit interval_fit(struct interval interval, struct limits limits)
{
    if (interval.best >= limits.near.low - ROUNDING && interval.best <= limits.near.high + ROUNDING)
        return FIT_HOLDS;
    if (interval.high < limits.far.low - ROUNDING || interval.low > limits.far.high + ROUNDING)
        return FIT_BROKEN;
    return FIT_UNCLEAR;
}

/* Any rate that is not whole makes counts differ by one, so that much is no sign of noise. */
static double beyond_one(double spread)
{
    return fmax(spread - 1, 0);
}

double interval_spread(const struct log_series *series)
{
    double widest = 0;

    FOR_EACH (sample, series->samples)
        widest = fmax(widest, (double)(sample->most - sample->least));
    return widest;
}

/* A single round, which a steady plan ends with only if it is as expected, has no rival. */
static bool minima_repeat(const struct log_series *series)
{
    FOR_EACH (sample, series->samples)
        if (!sample->repeated && sample->most != sample->least)
            return false;
    return true;
}

/* Between two of the series' lengths. */
static struct interval stretch(const struct log_series *series, struct exposure exposure,
                               const struct log_sample *from, const struct log_sample *to)
{
    double passes = to->passes - from->passes;
    double growth = slope_difference(to->least, from->least);
    double spread = interval_spread(series);
    double share = exposure.timed ? LIFT_SHARE_OF_TIME : LIFT_SHARE;
    double above = SCATTER_SPREADS * spread;

    /* Where the event's other kernels show handlers, a spread of one may be theirs too. */
    double noise = exposure.handled > 0 ? spread : beyond_one(spread);
    double below = above + fmin(LIFT_SQUARES * noise * noise,
                                share * fmax(growth, 0) + exposure.handled * passes);

    /* A timer strikes evenly, so however many counts it adds, the repeats differ by only one. */
    if (spread > 0)
        below += floor(exposure.ticks * passes);

    /* Each half count by which the minima miss their line makes chance that much likelier. */
    if (minima_repeat(series)) {
        double chance = CHANCE_EXCESS * (passes - 1) * (1 + 2 * slope_bend(series));

        above = fmin(above, chance);
        below = fmin(below, chance);
    }
    below = fmax(below, exposure.hidden);
    return (struct interval){(growth - below) / passes, growth / passes, (growth + above) / passes};
}

/* The harness cannot count less than nothing, so a total limits what a pass can count. */
static double ceiling_of(const struct log_sample *sample, double total)
{
    return sample->passes > 1 ? total / (sample->passes - 1) : INFINITY;
}

/* It spans the stretches between neighbours, so a length that something has bent widens it. */
struct interval interval_of(const struct log_series *series, struct exposure exposure)
{
    const struct log_sample *last = &series->samples.items[series->samples.count - 1];
    struct interval all = {INFINITY, slope_of(series).best, -INFINITY};

    for (const struct log_sample *from = series->samples.items; from < last; from++) {
        struct interval one = stretch(series, exposure, from, from + 1);

        all.low = fmin(all.low, one.low);
        all.high = fmax(all.high, one.high);
    }
    all.high = fmin(all.high, ceiling_of(last, (double)last->most));
    return all;
}

/* Each pass lies within the range, and the harness is the same at every length. */
static struct limits exact_limits(struct amount expected, const struct log_sample *from,
                                  const struct log_sample *to)
{
    double passes = to->passes - from->passes;
    double open = (expected.high - expected.low) * from->passes / passes;
    struct amount near = {true, expected.low - open, expected.high + open};

    /* A fraction is an average over passes, and a length may cut its cycle short. */
    double cut = expected.low == floor(expected.low) ? 0 : (ceil(expected.low) + 1) / passes;
    return (struct limits){near, {true, near.low - cut, near.high + cut}};
}

enum fit interval_fit_exactly(const struct log_series *series, struct exposure exposure,
                              struct amount expected)
{
    const struct log_sample *first = series->samples.items;
    enum fit worst =
        expected.low != expected.high || minima_repeat(series) ? FIT_HOLDS : FIT_UNCLEAR;

    /* An exact count has more rounds. Where all of them agree, only a single count can hide. */
    if (interval_spread(series) == 0)
        exposure.hidden = fmin(exposure.hidden, 1);
    FOR_EACH (sample, series->samples) {
        double total = fmin((double)sample->most, (double)sample->least / (1 - EXACT_FALL_SHARE));
        enum fit fit = ceiling_of(sample, total) < expected.low ? FIT_BROKEN : FIT_HOLDS;

        if (fit == FIT_HOLDS && sample != first)
            fit = interval_fit(stretch(series, exposure, first, sample),
                               exact_limits(expected, first, sample));
        worst = fit > worst ? fit : worst;
    }
    return worst;
}

double interval_noise(const struct log_series *series)
{
    double spread = 0;
    double passes = 0;

    FOR_EACH (sample, series->samples) {
        spread += beyond_one((double)(sample->most - sample->least));
        passes += sample->passes;
    }
    return spread / passes;
}
