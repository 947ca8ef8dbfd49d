/*
 * What was asked for and not tested. Beside results that are missed one by one, that is:
 * - a core that did not start, that the image cannot reach, or that alone has no PMU;
 * - a dead counter whose checks are left out, if events are in the scope or --counter names it;
 * - the table of --events, if no row of its mapfile matches the CPU;
 * - an --only or --require that matches no result, or a --require that reaches beyond a narrowed
 * run;
 * - the kernels of --random or --sequence, if no event in the scope was judged by them;
 * - a run in the log that is of another plan or platform than the last.
 */
#include "host/report/missed.h"

#include <string.h>

#include "host/base/text.h"
#include "host/report/groups.h"
#include "host/results/generated.h"
#include "host/scope/terms.h"

#define NAMES_SHOWN 8

static const char *way_out(const struct result_set *set, enum shortfall shortfall)
{
    if (shortfall == SHORTFALL_EXPECTED)
        return "Your own table or --raw expects it: mend that, or give it to --skip";
    if (shortfall == SHORTFALL_BLOCKED)
        return "Mend that, or give it to --skip";
    if (!set->required.count)
        return "--only names it exactly";
    return scope_limits(set->scope, SCOPE_ONLY) ? "--require or --only asks for it"
                                                : "--require asks for it";
}

/*
 * A baseline that accepts a failure also accepts the results which that failure kept from being
 * judged.
 */
static bool is_accepted(const struct comparison *comparison, const struct result *result,
                        bool core_fails)
{
    return comparison && core_fails && result->shortfall == SHORTFALL_BLOCKED &&
           comparison_shares_miss(comparison, result);
}

static bool has_failure(const struct result_set *set, uint32_t core)
{
    FOR_EACH (result, set->results)
        if (result->id.core == core && result->verdict == VERDICT_FAIL)
            return true;
    return false;
}

static void add_results(const struct result_set *set, const struct comparison *comparison,
                        enum shortfall shortfall, text_list *missed)
{
    result_index chosen = {0};

    FOR_EACH (result, set->results)
        if (result_is_missed(result) && result->shortfall == shortfall &&
            !result_id_is_check(result->id, CHECK_CORE_STARTS) &&
            !is_accepted(comparison, result, comparison && has_failure(set, result->id.core)))
            *LIST_ADD(chosen) = result;

    group_list groups = groups_of_results(chosen, set->cores.count > 1);
    FOR_EACH (group, groups)
        *LIST_ADD(*missed) = text_format("%s: %s. %s", text_join_some(group->names, NAMES_SHOWN),
                                         group->reason, way_out(set, shortfall));
}

static void add_cores(const struct result_set *set, const struct coverage *coverage,
                      text_list *missed)
{
    FOR_EACH (result, set->results)
        if (result_id_is_check(result->id, CHECK_CORE_STARTS))
            *LIST_ADD(*missed) = text_format("cpu%u: %s. Leave it out with --cores",
                                             result->id.core, result->reason);
    FOR_EACH (core, coverage->untested_cores)
        if ((*core)->no_pmu && !result_set_no_pmu(set))
            *LIST_ADD(*missed) = text_format("cpu%u: it has no PMU: %s. Leave it out with --cores",
                                             (*core)->number, (*core)->no_pmu);
    if (coverage->other_cores)
        *LIST_ADD(*missed) = text_format(
            "the other cores, since %s. To test only some, name them, as in --cores boot",
            coverage->other_cores);
}

static bool shows_trouble_of(const struct result_set *set, struct result_id id)
{
    FOR_EACH (result, set->results)
        if (result->id.core == id.core && result_id_has_counter(result->id) &&
            strcmp(result->id.counter, id.counter) == 0 && result->verdict != VERDICT_SKIP &&
            result->verdict != VERDICT_PASS)
            return true;
    return false;
}

/*
 * Events are measured on other counters than a dead one, and the globs may leave out every check
 * that it would fail. It must not go unreported then.
 */
static void add_dead_counters(const struct result_set *set, const struct coverage *coverage,
                              text_list *missed)
{
    if (set->prohibited || !(coverage->events.total || scope_limits(set->scope, SCOPE_COUNTER)))
        return;
    FOR_EACH (core, set->cores)
        FOR_EACH (counter, core->counters)
            if (core_counter_is(counter, "dead") &&
                scope_has_counter(set->scope, counter->name, counter->number) &&
                result_set_covers_core(set, set->scope, core->number) &&
                !shows_trouble_of(set, (struct result_id){"", counter->name, core->number}))
                *LIST_ADD(*missed) = text_format(
                    "the counter %s%s, which counted nothing when it was tried. Add --only "
                    "'pmu/counts/*' to see it fail, or run without it by --counter",
                    counter->name, core_place(core));
}

static void add_unused_table(const struct result_set *set, text_list *missed)
{
    FOR_EACH (core, set->cores) {
        const char *rows = facts_get(core->facts, "rows");
        text_list words = text_split(rows ?: "", " ");
        text_list ids = {0};

        if (!rows || core->no_pmu || !result_set_covers_core(set, set->scope, core->number))
            continue;
        FOR_EACH (word, words)
            text_add_once(&ids, *word);
        text_add_once(
            missed,
            text_format("the events of %s, since no row of its mapfile matches the CPU %s%s%s. Add "
                        "a row, or name a table with --cpu",
                        facts_get(core->facts, "events") ?: "--events",
                        facts_get(core->facts, "cpu") ?: "", *rows ? "; the rows are " : "",
                        text_join(ids, ", ")));
    }
}

/* Damage, or another shard, may hold the events that met them. */
static void add_unused_kernels(const struct result_set *set, text_list *missed)
{
    struct generated_use use = generated_use_of(set);

    if (use.option && !use.judged_any && !set->damage.count && !result_set_is_a_part(set) &&
        !result_set_no_pmu(set))
        *LIST_ADD(*missed) =
            text_format("what %s asks for, since no event was judged by it. That takes an event "
                        "with " GENERATED_TAKERS
                        ", and a core that can run the kernels. Add such an event, or run "
                        "without %s",
                        use.option, use.option);
}

static bool is_unreached(const struct result_set *set, const char *word)
{
    FOR_EACH (glob, set->unreached)
        if (strcmp(text_shell_word(*glob), word) == 0)
            return true;
    return false;
}

/* A requirement may be well formed, and only lie outside the scope. */
static void add_idle_globs(const struct result_set *set, text_list *missed)
{
    FOR_EACH (option, set->idle) {
        const char *required = scope_value(*option, "--require ");
        const char *hint = "Ids look like event/NAME/cpu0 and pmu/PROPERTY/COUNTER/cpu0";

        if (result_set_no_pmu(set) || (required && is_unreached(set, required)))
            continue;
        if (required && set->scope.count)
            hint = text_format("The scope is only %s: widen that, or mend the requirement",
                               text_join(scope_terms(set->scope), " "));
        *LIST_ADD(*missed) = text_format("%s, which matches no result. %s", *option, hint);
    }
}

text_list missed_of(const struct result_set *set, const struct coverage *coverage,
                    const struct comparison *comparison)
{
    text_list missed = {0};

    add_cores(set, coverage, &missed);
    add_unused_table(set, &missed);
    add_unused_kernels(set, &missed);
    add_idle_globs(set, &missed);
    FOR_EACH (glob, set->unreached)
        *LIST_ADD(missed) = text_format(
            "all that --require %s matches, since the run was only of %s. Run the rest, or narrow "
            "the requirement",
            text_shell_word(*glob), text_join(scope_terms(scope_first_list(set->scope)), " "));
    FOR_EACH (run, set->left_out)
        *LIST_ADD(missed) = text_format("%s. `check --run NUMBER` judges one run", *run);
    for (enum shortfall shortfall = SHORTFALL_EXPECTED; shortfall <= SHORTFALL_BLOCKED; shortfall++)
        add_results(set, comparison, shortfall, &missed);
    add_dead_counters(set, coverage, &missed);
    return missed;
}
