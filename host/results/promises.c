#include "host/results/promises.h"

#include <string.h>

#include "host/base/text.h"
#include "wire/glob.h"

static const char *glob_of(const struct fact *fact)
{
    return scope_value(fact->name, PROMISE_PREFIX);
}

static bool concerns(const struct fact *fact, const struct result *result)
{
    return glob_of(fact) && glob_matches(glob_of(fact), result->name);
}

struct result promises_hold(fact_list facts, struct result check)
{
    const char *choice = check.choices.count ? text_join(check.choices, "; ") : "no choice";

    /* A check that failed may have ended before it saw the choice. */
    if (check.verdict == VERDICT_UNCHECKED ||
        (check.verdict == VERDICT_FAIL && !check.choices.count))
        return check;
    FOR_EACH (fact, facts) {
        if (!concerns(fact, &check) || glob_matches(fact->value, choice))
            continue;
        if (check.verdict != VERDICT_FAIL) {
            check.verdict = VERDICT_FAIL;
            check.clause = "the target's promises";
            check.reason = text_format(PROMISE_WHAT ": wanted %s, saw %s", fact->value, choice);
            check.observations = (observation_list){0};
        }
        *LIST_ADD(check.observations) =
            (struct observation){.what = PROMISE_WHAT, .expected = fact->value, .measured = choice};
        break;
    }
    return check;
}

/* The places of the parts in pmu/NAME/COUNTER/cpuN. */
enum {
    PART_NAME = 1,
    PART_COUNTER
};

/* Wildcards stay in it as plain text, which the glob itself then matches. */
static const char *part_of(const char *glob, size_t place)
{
    text_list parts = text_split(glob, "/");

    return place < parts.count ? parts.items[place] : "*";
}

static bool matches_id(const char *glob, struct result_id id)
{
    return glob_matches(glob, result_id_text(id));
}

/* Those that the glob matches for the id's check and core, or else the absent one that it names. */
static text_list counters_meant(const struct result_set *set, const char *glob, struct result_id id)
{
    const struct core_profile *core = result_set_core(set, id.core);
    const char *named = part_of(glob, PART_COUNTER);
    text_list meant = {0};

    if (matches_id(glob, (struct result_id){id.name, RESULT_ID_ALL, id.core}))
        *LIST_ADD(meant) = RESULT_ID_ALL;
    if (core)
        FOR_EACH (counter, core->counters)
            if (matches_id(glob, (struct result_id){id.name, counter->name, id.core}))
                *LIST_ADD(meant) = counter->name;
    if (!meant.count && matches_id(glob, (struct result_id){id.name, named, id.core}))
        *LIST_ADD(meant) = named;
    return meant;
}

/* A log does not say which counters a check is for, so the scope's globs must leave in them all. */
static bool is_due_on(const struct result_set *set, const char *glob, text_list checks,
                      uint32_t core)
{
    FOR_EACH (check, checks) {
        struct result_id id = {.name = *check, .core = core};
        text_list counters = counters_meant(set, glob, id);
        bool has_all = true;
        bool has_any = false;

        FOR_EACH (counter, counters) {
            id.counter = *counter;
            has_all = has_all && result_id_is_in(id, set->scope);
            has_any = has_any || result_set_covers(set, set->scope, id);
        }
        if (has_all && has_any)
            return true;
    }
    return false;
}

/* A name with wildcards stands for itself only if the scope has every check that it could mean. */
static text_list checks_meant(const struct result_set *set, const char *glob)
{
    const char *named = part_of(glob, PART_NAME);
    text_list meant = {0};

    if (!strpbrk(named, "*?")) {
        *LIST_ADD(meant) = named;
        return meant;
    }
    if (scope_reach(set->scope, text_copy(glob, strcspn(glob, "*?"))) == GLOB_ALL)
        *LIST_ADD(meant) = named;
    FOR_EACH (result, set->results)
        if (!result_is_event(result) && !result_id_is_metric(result->id))
            text_add_once(&meant, result->id.name);
    return meant;
}

/* Whether the scope would include a result for the promise, if there were one. */
static bool is_due(const struct result_set *set, const char *glob)
{
    text_list checks = checks_meant(set, glob);
    const char *named_core = scope_value(strrchr(glob, '/') ?: "", "/cpu");
    uint64_t number;

    if (named_core && text_to_number(named_core, &number))
        return scope_has_core(set->scope, (uint32_t)number,
                              result_set_core(set, (uint32_t)number)) &&
               is_due_on(set, glob, checks, (uint32_t)number);
    FOR_EACH (core, set->cores)
        if (is_due_on(set, glob, checks, core->number))
            return true;
    return false;
}

text_list promises_unused(const struct result_set *set)
{
    fact_list facts = result_set_facts(set);
    text_list unused = {0};

    FOR_EACH (fact, facts) {
        bool is_used = !glob_of(fact);

        FOR_EACH (result, set->results)
            is_used = is_used || concerns(fact, result);
        if (!is_used && (!set->scope.count || is_due(set, glob_of(fact))))
            *LIST_ADD(unused) = glob_of(fact);
    }
    return unused;
}
