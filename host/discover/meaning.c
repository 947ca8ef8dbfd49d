/* Gathers an event's counts, and picks among the kinds of fit. */
#include "host/discover/meaning.h"

#include <stdlib.h>
#include <string.h>

#include "host/base/text.h"
#include "pmu/encoder.h"

#define MOVERS_NAMED 3

/* Where every instruction takes one cycle, as in an emulator, only its code tells the two apart. */
static const struct {
    const char *family;
    uint64_t code;
    const char *counts;
} defined[] = {
    {"pmuv3", 0x08, "instructions"},
    {"pmuv3", 0x11, "cycles"},
    {"hpm", PMU_CODE_FIXED | 2, "instructions"},
    {"sbi", PMU_CODE_FIXED | 2, "instructions"},
};

static void add_reading(const struct bench *bench, const struct log_series *series,
                        uint32_t counter, reading_list *readings)
{
    const struct bench_kernel *kernel = &bench->kernels[series->kernel];

    if (!kernel->logged || !(series->counters >> counter & 1))
        return;
    FOR_EACH (logged, bench->log->counters)
        if (logged->number == counter && !slope_may_have_wrapped(series, logged->width, 0))
            *LIST_ADD(*readings) = bench_reading(bench, series);
}

static int busiest_first(const void *one, const void *other)
{
    const struct reading *left = one;
    const struct reading *right = other;

    if (left->slope.best != right->slope.best)
        return left->slope.best < right->slope.best ? 1 : -1;
    return (int)left->series->kernel - (int)right->series->kernel;
}

/* With no other count of cycles, a fit to them would hold whatever the counter did. */
static bool sets_the_pace(const struct log_event *event, reading_list readings, uint32_t counter)
{
    FOR_EACH (reading, readings)
        if (reading->pace && reading->pace->counters >> counter & 1)
            return (event->code & PMU_CODE_KIND) == PMU_CODE_FIXED;
    return false;
}

static struct meaning break_tie(const struct bench *bench, const struct log_event *event,
                                struct meaning sum, struct meaning cycles)
{
    const char *family = facts_get(bench->log->facts, "family");

    for (size_t index = 0; index < COUNT_OF(defined); index++) {
        if (strcmp(defined[index].family, family) != 0 || defined[index].code != event->code)
            continue;

        bool is_cycles = strcmp(defined[index].counts, "cycles") == 0;
        struct meaning chosen = is_cycles ? cycles : sum;

        if (strcmp(chosen.fits.items[0], defined[index].counts) != 0)
            break;
        *LIST_ADD(chosen.notes) =
            text_format("%s fits as well, but the architecture defines this code",
                        (is_cycles ? sum : cycles).fits.items[0]);
        return chosen;
    }
    sum.kind = MEANING_SEVERAL;
    *LIST_ADD(sum.fits) = cycles.fits.items[0];
    return sum;
}

/* One term is simpler than several, and a factor of one than any other. */
static uint32_t complexity(const struct meaning *meaning)
{
    return strpbrk(meaning->fits.items[0], "+-") ? 2 : strchr(meaning->fits.items[0], '*') != NULL;
}

static const char *name_movers(reading_list readings)
{
    text_list names = {0};
    size_t movers = 0;

    FOR_EACH (reading, readings)
        if (reading_moves(reading) && movers++ < MOVERS_NAMED)
            *LIST_ADD(names) =
                text_format("%s (%.3g a pass)", reading->kernel->name, reading->slope.best);
    if (!movers)
        return "it counts around the kernels, but no kernel's loop moves it";
    return text_format("%zu of %zu kernels move it, most of all %s", movers, readings.count,
                       text_join(names, ", "));
}

struct meaning meaning_of(const struct bench *bench, const struct log_event *event)
{
    const vocabulary *words = &bench->knowledge.words;
    const struct log_series *first = event->probes.items ?: event->series.items;
    uint32_t counter = first && first->counters ? (uint32_t)__builtin_ctzll(first->counters) : 0;
    reading_list readings = {0};

    FOR_EACH (series, event->series)
        add_reading(bench, series, counter, &readings);
    FOR_EACH (series, event->probes)
        add_reading(bench, series, counter, &readings);
    if (!readings.count)
        return (struct meaning){.kind = MEANING_NONE};
    if (sets_the_pace(event, readings, counter))
        return (struct meaning){.kind = MEANING_PACE};

    struct meaning sum = meaning_as_sum(words, readings);
    qsort(readings.items, readings.count, sizeof(*readings.items), busiest_first);

    struct meaning cycles = meaning_as_cycles(readings);
    bool summed = sum.kind == MEANING_EXACT || sum.kind == MEANING_SEVERAL;
    if (summed && cycles.kind == MEANING_CYCLES && complexity(&sum) == complexity(&cycles))
        return break_tie(bench, event, sum, cycles);
    if (summed && (cycles.kind != MEANING_CYCLES || complexity(&sum) < complexity(&cycles)))
        return sum;
    if (cycles.kind != MEANING_NONE)
        return cycles;

    struct meaning trend = meaning_as_trend(words, readings);
    if (trend.kind != MEANING_NONE)
        return trend;
    *LIST_ADD(sum.notes) = name_movers(readings);
    return sum;
}

const char *meaning_text(const struct meaning *meaning)
{
    const char *fits = text_join(meaning->fits, ", or ");

    switch (meaning->kind) {
    case MEANING_EXACT:
    case MEANING_CYCLES:
        return text_format("counts %s", fits);
    case MEANING_PACE:
        return "is the cycle counter, against which the others are fitted";
    case MEANING_SEVERAL:
        return text_format("counts %s: no kernel tells them apart", fits);
    case MEANING_TREND:
        return text_format("follows %s, not exactly", fits);
    case MEANING_UNCONFIRMED:
        return text_format("is not identified: %s would fit, but no other kernel confirms it",
                           fits);
    default:
        return "is not identified: nothing fits";
    }
}
