#include "host/results/select.h"

#include <string.h>

#include "host/base/text.h"
#include "host/results/omitted.h"
#include "host/results/promises.h"
#include "host/scope/terms.h"

/* A counter's disagreement goes with the events that it miscounted, which its observations name. */
struct result select_part(const struct result_set *set, struct scope scope, struct result result)
{
    observation_list all = result.observations;

    if (!result_id_is_check(result.id, CHECK_AGREEMENT) || result_set_covers(set, scope, result.id))
        return result;
    result.observations = (observation_list){0};
    FOR_EACH (observation, all)
        if (result_set_covers(set, scope, result_miscounted_event(&result, observation)))
            *LIST_ADD(result.observations) = *observation;
    return result;
}

static bool covers_a_counter(const struct result_set *set, struct scope scope, struct result_id id)
{
    const struct core_profile *core = result_set_core(set, id.core);

    if (core)
        FOR_EACH (counter, core->counters)
            if (result_set_covers(set, scope, (struct result_id){id.name, counter->name, id.core}))
                return true;
    return false;
}

/* Some results stand for others that are missing or explained, and stay as long as those would. */
static bool stands_in(const struct result_set *set, struct scope scope, const struct result *result)
{
    if (result_id_is_check(result->id, CHECK_CORE_STARTS) ||
        result_id_is_check(result->id, CHECK_SET_UP))
        return result_set_covers_core(set, scope, result->id.core);
    if (result_id_is_check(result->id, CHECK_AGREEMENT))
        return select_part(set, scope, *result).observations.count;
    return result->whole_step && covers_a_counter(set, scope, result->id);
}

bool select_keeps(const struct result_set *set, struct scope scope, const struct result *result)
{
    return result_set_covers(set, scope, result->id) || stands_in(set, scope, result);
}

static bool glob_is_used(const struct result_set *set, const char *glob)
{
    struct scope scope = scope_of_globs((text_list){&glob, 1}, (text_list){0});

    FOR_EACH (result, set->results)
        if (result_set_covers(set, scope, result->id) ||
            (result->whole_step && covers_a_counter(set, scope, result->id)))
            return true;
    return false;
}

/* Damage, or another shard, may hold what a glob is meant for. */
static void add_idle(const struct result_set *set, const char *option, text_list globs,
                     text_list *idle)
{
    FOR_EACH (glob, globs)
        if (!set->damage.count && !result_set_is_a_part(set) && !glob_is_used(set, *glob))
            *LIST_ADD(*idle) = text_format("%s %s", option, text_shell_word(*glob));
}

static struct result with_demand(const struct result_set *set, struct scope required,
                                 struct result result)
{
    if (!result_is_judged(&result) && result.shortfall != SHORTFALL_LOST &&
        (result_id_is_named(result.id, set->scope) ||
         (required.count && result_set_covers(set, required, result.id)))) {
        result.verdict = VERDICT_UNCHECKED;
        result.shortfall = SHORTFALL_DEMANDED;
    }
    return result;
}

/* Keeps the results in the order of their cores. */
static void insert_result(result_list *results, struct result result)
{
    size_t place = results->count;

    for (LIST_ADD(*results); place && results->items[place - 1].id.core > result.id.core; place--)
        results->items[place] = results->items[place - 1];
    results->items[place] = result;
}

/* A required check must not go missing on one counter. */
static void add_omitted(result_list omitted, struct scope demands, struct result_set *selected)
{
    FOR_EACH (result, omitted)
        if (result_set_covers(selected, selected->scope, result->id) &&
            result_set_covers(selected, demands, result->id))
            insert_result(&selected->results, with_demand(selected, demands, *result));
}

/* Damage, or another shard, may hold what a promise is meant for. */
static void add_unused_promises(struct result_set *set)
{
    if (set->damage.count || result_set_is_a_part(set))
        return;

    text_list unused = promises_unused(set);
    FOR_EACH (glob, unused)
        *LIST_ADD(set->idle) = text_format("the target's promise %s", text_shell_word(*glob));
}

/* The facts `narrowed` and `checked` tell a reader that the set is not all that was run. */
static core_list narrowed_cores(core_list cores, struct scope scope)
{
    core_list copies = {0};

    FOR_EACH (core, cores) {
        struct core_profile *copy = LIST_ADD(copies);

        *copy = *core;
        copy->facts = (fact_list){0};
        FOR_EACH (fact, core->facts)
            *LIST_ADD(copy->facts) = *fact;
        facts_set(&copy->facts, "narrowed", "yes");
        if (*scope_glob_words(scope))
            facts_set(&copy->facts, "checked", text_trim(scope_glob_words(scope)));
    }
    return copies;
}

struct result_set select_results(const struct result_set *set, struct scope scope,
                                 text_list required)
{
    struct scope demands = scope_of_globs(required, (text_list){0});
    struct result_set selected = *set;
    bool *kept = memory_allocate(set->results.count * sizeof(*kept));

    selected.scope = scope_both(set->scope, scope);
    selected.required = required;
    selected.results.count = 0;
    selected.idle = (text_list){0};
    if (scope.count)
        selected.cores = narrowed_cores(set->cores, scope);

    /* All that needs the whole set comes first. Damage would look like a check's omission. */
    result_list omitted =
        required.count && !set->damage.count ? omitted_checks(set) : (result_list){0};
    FOR_EACH (result, set->results)
        kept[result - set->results.items] = select_keeps(set, scope, result);
    if (!scope_limits(scope, SCOPE_ONLY))
        add_idle(set, "--only", scope_last_globs(selected.scope), &selected.idle);

    FOR_EACH (result, set->results)
        if (kept[result - set->results.items])
            selected.results.items[selected.results.count++] =
                with_demand(&selected, demands, select_part(set, scope, *result));
    add_omitted(omitted, demands, &selected);
    add_unused_promises(&selected);
    if (scope_limits(scope, SCOPE_ONLY))
        add_idle(&selected, "--only", scope_last_globs(selected.scope), &selected.idle);
    add_idle(&selected, "--require", required, &selected.idle);
    return selected;
}

static bool has_cores(const struct result_set *set, struct scope scope, struct error *error)
{
    text_list wanted = scope_values(scope, SCOPE_CORE);
    uint64_t number;

    FOR_EACH (core, wanted)
        if (text_to_number(*core, &number) && !result_set_core(set, (uint32_t)number) &&
            !(set->has_alias && set->alias == number))
            return FAIL(error, "--cores names core %s, which the run did not test", *core);
    return true;
}

bool select_makes_sense(const struct result_set *selected, struct scope scope, struct error *error)
{
    const char *globs = scope_glob_words(selected->scope);

    if (selected->damage.count)
        return true;
    return has_cores(selected, scope, error) &&
           (selected->results.count || !*globs || result_set_is_a_part(selected) ||
            result_set_no_pmu(selected) ||
            FAIL(error,
                 "no result is left by%s; ids look like event/NAME/cpu0 and "
                 "pmu/PROPERTY/COUNTER/cpu0",
                 globs));
}
