#include "host/results/promises.h"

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
            check.reason = text_format("promised-choice: wanted %s, saw %s", fact->value, choice);
            check.observations = (observation_list){0};
        }
        *LIST_ADD(check.observations) = (struct observation){
            .what = "promised-choice", .expected = fact->value, .measured = choice};
        break;
    }
    return check;
}

text_list promises_unused(const struct result_set *set)
{
    fact_list facts = result_set_facts(set);
    text_list unused = {0};

    FOR_EACH (fact, facts) {
        bool is_used = !glob_of(fact);

        FOR_EACH (result, set->results)
            is_used = is_used || concerns(fact, result);
        if (!is_used)
            *LIST_ADD(unused) = glob_of(fact);
    }
    return unused;
}
