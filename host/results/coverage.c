#include "host/results/coverage.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "host/base/text.h"

struct item {
    const char *name;
    bool tested;
};

typedef LIST(struct item) item_list;

static int compare_items(const void *one, const void *other)
{
    return strcmp(((const struct item *)one)->name, ((const struct item *)other)->name);
}

static struct share share_of(item_list items)
{
    struct share share = {0};
    bool tested = true;

    if (items.count)
        qsort(items.items, items.count, sizeof(*items.items), compare_items);
    FOR_EACH (item, items) {
        tested &= item->tested;
        if (item + 1 < items.items + items.count && compare_items(item, item + 1) == 0)
            continue;
        share.total++;
        share.tested += tested;
        tested = true;
    }
    memory_free(items.items);
    return share;
}

/* Whether anything was judged on a core, and the counters on which it was. */
struct judged {
    bool any;
    text_list counters;
};

/* One for each of the set's cores. */
static struct judged *find_judged(const struct result_set *set)
{
    struct judged *all = memory_allocate(set->cores.count * sizeof(*all));
    const struct core_profile *core = NULL;

    FOR_EACH (result, set->results) {
        if (!core || core->number != result->id.core)
            core = result_set_core(set, result->id.core);
        if (!core || !result_is_judged(result))
            continue;

        struct judged *judged = &all[core - set->cores.items];
        judged->any = true;
        if (result_id_has_counter(result->id))
            text_add_once(&judged->counters, result->id.counter);
        FOR_EACH (measurement, result->measurements)
            FOR_EACH (counter, measurement->counters)
                text_add_once(&judged->counters, *counter);
    }
    return all;
}

static void add_core(const struct result_set *set, const struct core_profile *core,
                     struct judged judged, struct coverage *coverage, item_list *counters)
{
    if (judged.any)
        coverage->cores.tested++;
    else if (result_set_covers_core(set, set->scope, core->number))
        *LIST_ADD(coverage->untested_cores) = core;
    else
        return;
    coverage->cores.total++;
    FOR_EACH (counter, core->counters)
        if (scope_has_counter(set->scope, counter->name, counter->number))
            *LIST_ADD(*counters) =
                (struct item){counter->name, text_listed(judged.counters, counter->name)};
}

/* The cores that a run did not reach before it was cut short, and those that it could not try. */
static void add_unseen_cores(const struct result_set *set, struct coverage *coverage)
{
    fact_list facts = result_set_facts(set);
    text_list planned = text_split(facts_get(facts, "cores") ?: "", ",");
    uint64_t number = 0;

    FOR_EACH (text, planned)
        coverage->cores.total += text_to_number(*text, &number) &&
                                 !result_set_core(set, (uint32_t)number) &&
                                 result_set_covers_core(set, set->scope, (uint32_t)number);
    if (!scope_limits(set->scope, SCOPE_CORE))
        coverage->other_cores = facts_get(facts, "other-cores");
    if (!coverage->other_cores)
        return;
    if (!text_to_number(facts_get(facts, "known-cores") ?: "", &number))
        number = 0;
    coverage->cores.total = MAX(coverage->cores.total + 1, number);
}

struct coverage coverage_of(const struct result_set *set)
{
    struct coverage coverage = {0};
    item_list events = {0};
    item_list counters = {0};
    struct judged *judged = find_judged(set);

    FOR_EACH (result, set->results)
        if (result_is_event(result))
            *LIST_ADD(events) = (struct item){result->id.name, result_is_judged(result)};
    FOR_EACH (core, set->cores)
        add_core(set, core, judged[core - set->cores.items], &coverage, &counters);
    add_unseen_cores(set, &coverage);
    coverage.events = share_of(events);
    coverage.counters = share_of(counters);
    return coverage;
}
