#include "host/results/merge.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "host/base/text.h"

/*
 * One run's verdict makes up for another's noise or damage, but not for its trap or its hang. Where
 * an event's kernels were dealt to several shards, it does not make up for noise in the others.
 */
static uint32_t severity(const struct result *result, bool is_dealt)
{
    static const uint32_t by_verdict[VERDICT_COUNT] = {[VERDICT_SKIP] = 1,
                                                       [VERDICT_UNCHECKED] = 2,
                                                       [VERDICT_PASS] = 3,
                                                       [VERDICT_KNOWN] = 4,
                                                       [VERDICT_FAIL] = 7};

    if (!result_is_judged(result) && result->shortfall == SHORTFALL_LOST)
        return 0;
    if (!result_is_judged(result) && result->shortfall == SHORTFALL_BLOCKED)
        return 6;
    if (!result_is_judged(result) && is_dealt && !result->unprovoked)
        return 5;
    return by_verdict[result->verdict];
}

/* The one with that name that is furthest off, or NULL. */
static struct observation *worst_observation(observation_list observations, const char *what)
{
    struct observation *worst = NULL;

    FOR_EACH (observation, observations)
        if (strcmp(observation->what, what) == 0 &&
            (!worst || fabsl(observation->excess) > fabsl(worst->excess)))
            worst = observation;
    return worst;
}

static bool deviates(const struct result *result)
{
    return result->verdict == VERDICT_FAIL || result->verdict == VERDICT_KNOWN || result->blamed;
}

/* Keeps what only `other` saw go wrong, and what it saw go further wrong. */
static void add_deviations(struct result *merged, const struct result *other)
{
    observation_list added = {0};

    FOR_EACH (observation, other->observations) {
        struct observation *own = worst_observation(merged->observations, observation->what);

        if (!own)
            *LIST_ADD(added) = *observation;
        else if (fabsl(observation->excess) > fabsl(own->excess))
            *own = *observation;
    }
    FOR_EACH (observation, added)
        *LIST_ADD(merged->observations) = *observation;
    FOR_EACH (id, other->errata)
        text_add_once(&merged->errata, *id);
    FOR_EACH (id, other->resembles)
        text_add_once(&merged->resembles, *id);
    FOR_EACH (run, other->runs)
        text_add_once(&merged->runs, *run);
    if (merged->verdict == VERDICT_FAIL && other->sequence &&
        result_sequence_is_shorter(other->sequence, merged->sequence))
        merged->sequence = other->sequence;
}

static bool has_measured(const struct result *result, const char *kernel)
{
    FOR_EACH (measurement, result->measurements)
        if (strcmp(measurement->kernel, kernel) == 0)
            return true;
    return false;
}

/* The few kernels that all shards share are listed once, as the worst of them measured those. */
static void join_measurements(struct result *merged, const struct result *worst,
                              const struct result *const *results, size_t count)
{
    merged->measurements = (__typeof__(merged->measurements)){0};
    for (size_t index = 0; index < count; index++)
        FOR_EACH (measurement, results[index]->measurements)
            if (results[index] == worst || !has_measured(worst, measurement->kernel))
                *LIST_ADD(merged->measurements) = *measurement;
}

static struct result merge_some(const struct result *const *results, size_t count, bool is_dealt)
{
    const struct result *worst = results[0];

    for (size_t index = 1; index < count; index++)
        if (severity(results[index], is_dealt) > severity(worst, is_dealt))
            worst = results[index];

    struct result merged = *worst;
    for (size_t index = 0; deviates(worst) && index < count; index++)
        if (results[index] != worst && deviates(results[index]))
            add_deviations(&merged, results[index]);
    if (is_dealt)
        join_measurements(&merged, worst, results, count);
    return merged;
}

static bool are_of_several_shards(const struct result *const *results, size_t count)
{
    for (size_t index = 0; index < count; index++)
        if (!results[index]->shard)
            return false;
    return strcmp(results[0]->shard, results[count - 1]->shard) != 0;
}

/* The runs of one shard stand together. They are merged first, and then the shards are. */
static struct result merge_namesakes(const struct result *const *results, size_t count)
{
    result_list shards = {0};

    if (!are_of_several_shards(results, count))
        return merge_some(results, count, false);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && strcmp(results[end]->shard, results[first]->shard) == 0)
            end++;
        *LIST_ADD(shards) = merge_some(results + first, end - first, false);
    }
    return merge_some(results_index(shards).items, shards.count, true);
}

/* The results with one name, as a stretch of the index. */
struct namesakes {
    const struct result *const *results;
    size_t count;
};

static int compare_places(const void *left, const void *right)
{
    const struct result *one = ((const struct namesakes *)left)->results[0];
    const struct result *other = ((const struct namesakes *)right)->results[0];

    if (one->id.core != other->id.core)
        return one->id.core < other->id.core ? -1 : 1;
    return result_is_event(other) - result_is_event(one) ?: (one > other) - (one < other);
}

/* Brings the result at `sources[N]` to place N, a cycle at a time. Each place is a source once. */
static void permute(result_list results, size_t *sources)
{
    for (size_t start = 0; start < results.count; start++) {
        struct result displaced = results.items[start];
        size_t place = start;

        for (size_t source; (source = sources[place]) != start; place = source) {
            results.items[place] = results.items[source];
            sources[place] = place;
        }
        results.items[place] = displaced;
        sources[place] = place;
    }
}

/* The results of many cores are most of the program's memory, so no second list is made. */
void merge_results(result_list *results)
{
    result_index index = results_index(*results);
    LIST(struct namesakes) stretches = {0};
    size_t *sources = memory_allocate(results->count * sizeof(*sources));
    size_t merged = 0;
    size_t dropped = results->count;

    FOR_EACH (result, index) {
        if (!stretches.count || strcmp(result[-1]->name, (*result)->name) != 0)
            (LIST_ADD(stretches))->results = result;
        stretches.items[stretches.count - 1].count++;
    }
    if (stretches.count)
        qsort(stretches.items, stretches.count, sizeof(*stretches.items), compare_places);
    FOR_EACH (stretch, stretches) {
        size_t first = sources[merged++] = (size_t)(stretch->results[0] - results->items);

        results->items[first] = merge_namesakes(stretch->results, stretch->count);
        for (size_t other = 1; other < stretch->count; other++)
            sources[--dropped] = (size_t)(stretch->results[other] - results->items);
    }
    permute(*results, sources);
    results->count = merged;
    memory_free(sources);
    memory_free(index.items);
    memory_free(stretches.items);
}

static bool fact_varies(const struct run_group *group, uint32_t number, const struct fact *fact)
{
    FOR_EACH (each, group->runs) {
        const struct log_core *core = log_core(each->run, number);

        if (log_core_is_described(core) &&
            strcmp(facts_get(core->profile.facts, fact->name) ?: "", fact->value) != 0)
            return true;
    }
    return false;
}

static bool has_unfit(const struct core_profile *profile, const char *name)
{
    FOR_EACH (kernel, profile->unfit)
        if (strcmp(kernel->name, name) == 0)
            return true;
    return false;
}

/* How much a run can tell of a core: all, that it did not start, or only a part. */
static uint32_t knowledge_of(const struct log_core *core)
{
    return log_core_is_described(core) ? 2 : core && core->profile.not_started;
}

static struct core_profile merge_core(const struct run_group *group, const struct log_core *first)
{
    uint32_t number = first->profile.number;

    FOR_EACH (each, group->runs)
        if (knowledge_of(log_core(each->run, number)) > knowledge_of(first))
            first = log_core(each->run, number);

    struct core_profile merged = first->profile;
    merged.facts = (fact_list){0};
    merged.unfit = (unfit_list){0};
    FOR_EACH (fact, first->profile.facts)
        if (!fact_varies(group, number, fact) && strcmp(fact->name, LOG_NONCE_FACT) != 0)
            *LIST_ADD(merged.facts) = *fact;
    FOR_EACH (each, group->runs)
        if (log_core(each->run, number))
            FOR_EACH (kernel, log_core(each->run, number)->profile.unfit)
                if (!has_unfit(&merged, kernel->name))
                    *LIST_ADD(merged.unfit) = *kernel;
    return merged;
}

core_list merge_cores(const struct run_group *group)
{
    struct result_set set = {0};

    FOR_EACH (each, group->runs)
        FOR_EACH (core, each->run->cores)
            if ((each->run->head_whole || each->run == group->model) &&
                !result_set_core(&set, (*core)->profile.number))
                *LIST_ADD(set.cores) = merge_core(group, *core);
    return set.cores;
}
