#include "host/results/omitted.h"

#include <string.h>

#include "pmu/capability.h"

/* What a counter of any kind could do, whatever it counts. */
#define ANY_COUNTERS_CAPABILITIES (PMU_STOPS | PMU_WRITES | PMU_WRITES_LIVE | PMU_EDGES)

static bool differ_only_in_number(const char *one, const char *other)
{
    size_t stem = strcspn(one, "0123456789");

    return stem == strcspn(other, "0123456789") && strncmp(one, other, stem) == 0;
}

static const struct result *result_on(result_index index, struct result_id id, const char *counter)
{
    return results_find(index, result_id_text((struct result_id){id.name, counter, id.core}));
}

static bool ran_on_its_like(result_index index, const struct core_profile *core,
                            struct result_id check, const struct core_counter *counter)
{
    uint32_t shared = ~(uint32_t)PMU_WIDTH_PROBED;

    FOR_EACH (other, core->counters) {
        if (!result_on(index, check, other->name))
            continue;
        if (differ_only_in_number(counter->name, other->name) &&
            (counter->capabilities != other->capabilities || counter->width < other->width))
            return true;
        shared &= other->capabilities;
    }

    uint32_t lacking = shared & ~counter->capabilities;
    return lacking && !(lacking & ~(uint32_t)ANY_COUNTERS_CAPABILITIES);
}

/* Whether it is the result of its check on the first counter that has one. */
static bool leads_its_check(result_index index, const struct core_profile *core,
                            const struct result *result)
{
    FOR_EACH (counter, core->counters)
        if (result_on(index, result->id, counter->name))
            return strcmp(counter->name, result->id.counter) == 0;
    return false;
}

result_list omitted_checks(const struct result_set *set)
{
    result_index index = results_index(set->results);
    result_list omitted = {0};

    FOR_EACH (result, set->results) {
        const struct core_profile *core = result_set_core(set, result->id.core);

        if (!core || !result_id_has_counter(result->id) ||
            result_id_is_check(result->id, CHECK_AGREEMENT) ||
            !leads_its_check(index, core, result))
            continue;
        FOR_EACH (counter, core->counters)
            if (!result_on(index, result->id, counter->name) &&
                ran_on_its_like(index, core, result->id, counter))
                *LIST_ADD(omitted) = result_unchecked(
                    result_open((struct result_id){result->id.name, counter->name, core->number}),
                    SHORTFALL_EXCUSED, "the counter lacks what the check needs");
    }
    memory_free(index.items);
    return omitted;
}
