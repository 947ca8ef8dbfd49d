#include "host/fit/identify.h"

#include <stdlib.h>
#include <string.h>

#include "host/base/text.h"
#include "host/family/code.h"
#include "host/family/family.h"
#include "host/fit/sum.h"
#include "host/fit/trend.h"

/* Where no sum is exact, two counters differ only if one counts so many times more. */
#define DISSENT_FACTOR 2

static void add_series(const struct kernel_table *kernels, const struct log_series *logged,
                       uint32_t counter, series_list *all_series)
{
    const struct known_kernel *kernel = &kernels->by_number[logged->kernel];

    if (!kernel->logged || !(logged->counters >> counter & 1))
        return;
    FOR_EACH (each, kernels->core->profile.counters)
        if (each->number == counter && !slope_may_have_wrapped(logged, each->width, 0))
            *LIST_ADD(*all_series) = kernel_table_series(kernels, logged);
}

static int busiest_first(const void *one, const void *other)
{
    const struct series *left = one;
    const struct series *right = other;

    if (left->slope.best != right->slope.best)
        return left->slope.best < right->slope.best ? 1 : -1;
    return (int)left->logged->kernel - (int)right->logged->kernel;
}

/* The cycles come from a counter of their own, or from a selector that the log names. */
static bool sets_the_pace(const struct kernel_table *kernels, const struct log_event *event,
                          series_list all_series, uint32_t counter)
{
    const struct family *family = family_named(facts_get(kernels->core->profile.facts, "family"));
    struct pmu_event_fields fields = {.code = event->code, .counters = PMU_ANY_COUNTER};
    struct pmu_event encoded = {0};
    uint64_t selector;

    if (!core_state(&kernels->core->profile, "pace-selector", &selector)) {
        FOR_EACH (series, all_series)
            if (series->pace && series->pace->counters >> counter & 1)
                return true;
        return false;
    }
    return family && !(event->code & PMU_CODE_KIND) &&
           !family->encoder->encode(&fields, &encoded) && encoded.choice_count &&
           encoded.choices[0].selector == selector;
}

static struct fitted_sum break_tie(const struct kernel_table *kernels,
                                   const struct log_event *event, struct fitted_sum sum,
                                   struct fitted_sum cycles)
{
    const struct family *family = family_named(facts_get(kernels->core->profile.facts, "family"));

    FOR_EACH (defined, family->defined_codes) {
        if (defined->code != event->code)
            continue;

        struct fitted_sum chosen = defined->is_cycles ? cycles : sum;
        *LIST_ADD(chosen.notes) =
            text_format("%s fits as well, but the architecture says what this code is for",
                        (defined->is_cycles ? sum : cycles).fits.items[0]);
        return chosen;
    }
    sum.kind = FITTED_SEVERAL;
    *LIST_ADD(sum.fits) = cycles.fits.items[0];
    return sum;
}

static bool has_factor(const struct fitted_sum *fit)
{
    return strchr(fit->fits.items[0], '*');
}

/* A fit with no factor is the simpler. Otherwise a sum that gives the cycles too is their equal. */
static struct fitted_sum choose(const struct kernel_table *kernels, const struct log_event *event,
                                struct fitted_sum sum, struct fitted_sum cycles)
{
    if (has_factor(&sum) != has_factor(&cycles))
        return has_factor(&sum) ? cycles : sum;
    return break_tie(kernels, event, sum, cycles);
}

static const char *name_movers(series_list all_series)
{
    text_list names = {0};
    size_t movers = 0;

    FOR_EACH (series, all_series)
        if (series_moves(series) && movers++ < FITTED_KERNELS_NAMED)
            *LIST_ADD(names) =
                text_format("%s (%.3g a pass)", series->kernel->name, series->slope.best);
    if (!movers)
        return "it counts around the kernels, but no kernel's loop moves it";
    return text_format("%zu of %zu kernels move it, most of all %s", movers, all_series.count,
                       text_join(names, ", "));
}

/* A long generated kernel holds more of everything, so it would support any trend. */
static series_list of_the_library(series_list all_series)
{
    series_list kept = {0};

    FOR_EACH (series, all_series)
        if (!series->kernel->recipe)
            *LIST_ADD(kept) = *series;
    return kept;
}

static struct fitted_sum choose_fit(const struct kernel_table *kernels,
                                    const struct log_event *event, series_list all_series,
                                    uint32_t counter)
{
    const vocabulary *words = &kernels->knowledge.words;
    struct fitted_sum sum = fit_as_sum(words, all_series);
    bool summed = sum.kind == FITTED_EXACT || sum.kind == FITTED_SEVERAL;

    if (sets_the_pace(kernels, event, all_series, counter)) {
        struct fitted_sum pace = {.kind = FITTED_PACE};

        if (summed)
            *LIST_ADD(pace.notes) = text_format("its counts equal %s", sum.fits.items[0]);
        return pace;
    }
    all_series = of_the_library(all_series);
    if (!all_series.count)
        return sum;
    qsort(all_series.items, all_series.count, sizeof(*all_series.items), busiest_first);

    struct fitted_sum cycles = fit_as_cycles(all_series);
    if (summed && cycles.kind == FITTED_NONE && fit_may_be_cycles(all_series)) {
        cycles.kind = FITTED_CYCLES;
        *LIST_ADD(cycles.fits) = "cycles";
    }
    if (summed)
        return cycles.kind == FITTED_CYCLES ? choose(kernels, event, sum, cycles) : sum;
    if (cycles.kind != FITTED_NONE)
        return cycles;
    if (sum.kind == FITTED_UNCONFIRMED && sum.notes.count)
        return sum;

    struct fitted_sum trend = fit_as_most_cycles(all_series);
    if (trend.kind != FITTED_TREND)
        trend = fit_as_trend(words, all_series);
    if (trend.kind == FITTED_TREND)
        return trend;

    struct fitted_sum unknown = sum.kind == FITTED_NONE ? trend : sum;
    *LIST_ADD(unknown.notes) = name_movers(all_series);
    if (!all_series.items->pace && series_moves(&all_series.items[all_series.count - 1]))
        *LIST_ADD(unknown.notes) = "it may count cycles, but there is no cycle counter to show it";
    return unknown;
}

static bool dissents(const struct log_series *other, const struct series *fitted, bool exact)
{
    struct slope own = slope_of(other);
    struct slope usual = fitted->slope;

    if (exact && !slope_varies(usual))
        return interval_fit_exactly(other, EXPOSURE_NONE,
                                    (struct amount){true, usual.best, usual.best}) == FIT_BROKEN;
    return own.low > DISSENT_FACTOR * usual.high + 1 || usual.low > DISSENT_FACTOR * own.high + 1;
}

static void compare_counters(const struct log_event *event, series_list all_series,
                             struct fitted_sum *fit)
{
    FOR_EACH (other, event->probes) {
        fit->agreeing |= other->counters;
        FOR_EACH (series, all_series)
            if (series->logged->kernel == other->kernel && series->logged != other &&
                dissents(other, series, fit->kind == FITTED_EXACT))
                fit->dissenting |= other->counters;
    }
    fit->agreeing &= ~fit->dissenting;
}

/* The lowest of those that have met the most kernels. */
static uint32_t counter_to_fit(const struct log_event *event)
{
    size_t met[PMU_COUNTERS_MAX] = {0};
    uint32_t best = 0;

    if (!event->probes.count && event->series.count && event->series.items->counters)
        return (uint32_t)__builtin_ctzll(event->series.items->counters);
    FOR_EACH (logged, event->probes)
        for (uint64_t rest = logged->counters; rest; rest &= rest - 1)
            met[__builtin_ctzll(rest)]++;
    for (uint32_t counter = 1; counter < PMU_COUNTERS_MAX; counter++)
        best = met[counter] > met[best] ? counter : best;
    return best;
}

struct fitted_sum identify_event(const struct kernel_table *kernels, const struct log_event *event)
{
    uint32_t counter = counter_to_fit(event);
    series_list all_series = {0};

    FOR_EACH (logged, event->series)
        add_series(kernels, logged, counter, &all_series);
    FOR_EACH (logged, event->probes)
        add_series(kernels, logged, counter, &all_series);
    if (!all_series.count)
        return (struct fitted_sum){.kind = FITTED_NONE};

    struct fitted_sum fit = choose_fit(kernels, event, all_series, counter);
    fit.kernels = all_series.count;
    compare_counters(event, all_series, &fit);
    return fit;
}
