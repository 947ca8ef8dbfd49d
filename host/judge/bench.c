#include "host/judge/bench.h"

struct bench bench_open(const struct log *log, const struct knowledge *knowledge)
{
    struct bench bench = {.log = log, .knowledge = *knowledge};

    /* Signatures may add words, and the caller's list must not move under it. */
    bench.knowledge.words = (vocabulary){0};
    FOR_EACH (word, knowledge->words)
        *LIST_ADD(bench.knowledge.words) = *word;
    bench.knowledge.facts = log->facts;
    bench.kernels = memory_allocate(PLAN_KERNELS_MAX * sizeof(*bench.kernels));
    FOR_EACH (logged, log->kernels) {
        struct bench_kernel *kernel = &bench.kernels[logged->number];

        if (signature_parse(logged->line, &bench.knowledge.words, &kernel->signature,
                            &(struct error){0}) &&
            logged->whole)
            kernel->logged = logged;
    }
    return bench;
}

bool bench_has_all(const struct bench *bench, const struct log_event *event)
{
    FOR_EACH (series, event->series)
        if (!bench->kernels[series->kernel].logged)
            return false;
    return event->whole && bench->log->context_whole;
}

bool bench_saw_move(const struct log_event *event)
{
    FOR_EACH (series, event->series)
        if (reading_moves(&(struct reading){.slope = slope_of(series)}))
            return true;
    return false;
}

struct reading bench_reading(const struct bench *bench, const struct log_series *series)
{
    const struct bench_kernel *kernel = &bench->kernels[series->kernel];
    const struct log_series *pace = &kernel->logged->pace;

    return (struct reading){.kernel = &kernel->signature,
                            .series = series,
                            .pace = pace->samples.count && !bench->unpaced ? pace : NULL,
                            .slope = slope_of(series)};
}
