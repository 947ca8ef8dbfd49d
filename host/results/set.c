#include "host/results/set.h"

#include <string.h>

#include "host/base/text.h"

const struct core_profile *result_set_core(const struct result_set *set, uint32_t number)
{
    FOR_EACH (core, set->cores)
        if (core->number == number)
            return core;
    return NULL;
}

void result_set_alias(struct result_set *set, const struct result_set *other)
{
    set->has_alias = other && other->cores.count == 1 && set->cores.count == 1;
    set->alias = set->has_alias ? other->cores.items->number : 0;
}

bool result_set_is_a_part(const struct result_set *set)
{
    return set->shard && strcmp(set->shard, "1/1") != 0;
}

const char *result_set_no_pmu(const struct result_set *set)
{
    const char *reason = NULL;

    FOR_EACH (core, set->cores) {
        if (!core->no_pmu && !core->not_started)
            return NULL;
        reason = reason ?: core->no_pmu;
    }
    return reason;
}

static bool has_core(const struct result_set *set, struct scope scope, uint32_t core)
{
    const char *boot = facts_get(result_set_facts(set), "boot-core");
    uint64_t number = core;

    if (boot)
        text_to_number(boot, &number);
    return scope_has_core(scope, core, number == core);
}

static bool has_counter(const struct result_set *set, struct scope scope, struct result_id id)
{
    const struct core_profile *core = result_set_core(set, id.core);
    const struct core_counter *counter = core ? core_counter_named(core, id.counter) : NULL;

    return scope_has_counter(scope, id.counter, counter ? counter->number : UINT32_MAX);
}

bool result_set_covers(const struct result_set *set, struct scope scope, struct result_id id)
{
    if (!scope.count)
        return true;
    if (result_id_has_counter(id) && !has_counter(set, scope, id))
        return false;
    if (result_id_is_in(id, scope) && has_core(set, scope, id.core))
        return true;
    id.core = set->alias;
    return set->has_alias && result_id_is_in(id, scope) && has_core(set, scope, id.core);
}

/* A core that was not tested has no results, so those of the others stand in for them. */
bool result_set_covers_core(const struct result_set *set, struct scope scope, uint32_t core)
{
    FOR_EACH (result, set->results)
        if (result_set_covers(set, scope,
                              (struct result_id){result->id.name, result->id.counter, core}))
            return true;
    return !set->results.count && has_core(set, scope, core);
}
