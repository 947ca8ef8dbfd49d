#include "host/fit/kernel_table.h"

#include <math.h>
#include <string.h>
#include <sys/param.h>

/* Less than this, in a pass and over the whole span, could be strays. */
#define MOVES_PER_PASS (1.0 / 32)
#define MOVES_IN_ALL   4

static uint32_t highest_among(log_series_list all_series, uint32_t highest)
{
    FOR_EACH (series, all_series)
        highest = MAX(highest, series->kernel);
    return highest;
}

/* A series may name a kernel whose own record was lost. */
static size_t highest_number(const struct log_core *core)
{
    uint32_t highest = 0;

    FOR_EACH (kernel, core->kernels)
        highest = MAX(highest, kernel->number);
    FOR_EACH (event, core->events)
        highest = highest_among(event->series, highest_among(event->probes, highest));
    return highest;
}

/* A signature's words depend on those before it, so a table lends all or none. */
static bool has_same_kernels(const struct kernel_table *table, const struct log_core *core)
{
    if (table->core->kernels.count != core->kernels.count)
        return false;
    FOR_EACH (own, core->kernels) {
        const struct log_kernel *lent = &table->core->kernels.items[own - core->kernels.items];

        if (table->by_number[lent->number].logged != lent || lent->number != own->number ||
            strcmp(lent->line, own->line) != 0)
            return false;
    }
    return true;
}

struct kernel_table kernel_table_open(const struct log_core *core,
                                      const struct knowledge *knowledge,
                                      const struct kernel_table *other)
{
    struct kernel_table kernels = {.core = core, .knowledge = *knowledge};
    bool borrows = other && has_same_kernels(other, core);
    vocabulary words = borrows ? other->knowledge.words : knowledge->words;

    /* Signatures may add words, and the caller's list must not move under it. */
    kernels.knowledge.words = (vocabulary){0};
    FOR_EACH (word, words)
        *LIST_ADD(kernels.knowledge.words) = *word;
    kernels.knowledge.facts = core->profile.facts;
    kernels.knowledge.listed = (listed_events){0};
    FOR_EACH (event, core->events)
        *LIST_ADD(kernels.knowledge.listed) = (struct listed_event){event->name, event->code};
    kernels.by_number = memory_allocate((highest_number(core) + 1) * sizeof(*kernels.by_number));
    FOR_EACH (logged, core->kernels) {
        struct known_kernel *kernel = &kernels.by_number[logged->number];

        if (borrows)
            kernel->signature = other->by_number[logged->number].signature;
        if ((borrows || signature_parse(logged->line, &kernels.knowledge.words, &kernel->signature,
                                        &(struct error){0})) &&
            logged->whole)
            kernel->logged = logged;
    }
    return kernels;
}

bool kernel_table_has_all(const struct kernel_table *kernels, const struct log_event *event)
{
    FOR_EACH (logged, event->series)
        if (!kernels->by_number[logged->kernel].logged)
            return false;
    return event->whole && kernels->core->context_whole;
}

struct series kernel_table_series(const struct kernel_table *kernels,
                                  const struct log_series *logged)
{
    const struct known_kernel *kernel = &kernels->by_number[logged->kernel];
    const struct log_series *pace = &kernel->logged->pace;

    return (struct series){.kernel = &kernel->signature,
                           .logged = logged,
                           .pace = pace->samples.count && !kernels->unpaced ? pace : NULL,
                           .slope = slope_of(logged)};
}

struct interval series_interval(const struct series *series)
{
    return interval_of(series->logged, series->exposure);
}

bool series_moves(const struct series *series)
{
    return series->slope.low >= MOVES_PER_PASS &&
           series->slope.low * series->slope.span >= MOVES_IN_ALL;
}

bool event_moves(const struct log_event *event)
{
    FOR_EACH (logged, event->series)
        if (series_moves(&(struct series){.slope = slope_of(logged)}))
            return true;
    return false;
}

double series_cycles(const struct series *series)
{
    return series->pace ? fmax(slope_of(series->pace).best, 0) : 0;
}
