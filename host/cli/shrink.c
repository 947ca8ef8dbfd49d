#include "host/cli/shrink.h"

#include "host/base/text.h"
#include "host/cli/run.h"
#include "host/judge/judge.h"
#include "host/log/load.h"

/* Each round starts the target again, and a wrong table fails many events at once. */
#define EVENTS_MAX 8
#define ROUNDS_MAX 8

/* A kernel may shrink to a dead end, where another that shows the same defect would not. */
#define STARTS_MAX       3
#define FEW_INSTRUCTIONS 3

static struct options options_of_round(const struct options *options, const char *name,
                                       const char *recipe)
{
    static const enum option_id dropped[] = {OPTION_RANDOM, OPTION_SEED,   OPTION_SKIP,
                                             OPTION_SHARD,  OPTION_RESUME, OPTION_HUNG,
                                             OPTION_REQUIRE};
    struct options round = *options;

    for (size_t index = 0; index < COUNT_OF(dropped); index++)
        options_set(&round, dropped[index], NULL);
    options_set(&round, OPTION_ONLY, name);
    options_set(&round, OPTION_SEQUENCE, recipe);
    return round;
}

/* The event's result in the runs from `start` on in the text, or NULL. */
static const struct result *judge_round(const struct judging *judging,
                                        const struct console *console, size_t start,
                                        const char *name)
{
    struct console round = {.text = {console->text.data + start, console->text.size - start}};
    struct judge_request request = {.errata = judging->request.errata,
                                    .stated = judging->request.stated,
                                    .style = judging->request.style};
    struct error error = {0};
    struct run_group group;
    struct result_set set;
    run_list runs;

    if (!console_runs(&round, &runs, &error) || !runs_group(runs, false, &group, &error) ||
        !judge_group(&group, &request, &set, &error))
        return NULL;
    return results_find(results_index(set.results), name);
}

static bool can_shrink(const struct result *result)
{
    return result && result->verdict == VERDICT_FAIL && result->sequence &&
           !result->sequence->is_shortest;
}

/*
 * Returns whether only a few instructions are left. A round that goes wrong leaves the longer
 * sequence standing, and is cut from the log again.
 */
static bool shrink_kernel(const struct options *options, const struct judging *judging,
                          struct console *console, const char *name, const char *recipe)
{
    for (uint32_t round = 0; round < ROUNDS_MAX; round++) {
        struct options narrowed = options_of_round(options, name, recipe);
        size_t start = console->text.size;
        bool whole = run_once_more(&narrowed, console) && !console->trouble;
        const struct result *result = whole ? judge_round(judging, console, start, name) : NULL;

        if (!result) {
            console->text.size = start;
            console->trouble = NULL;
            console_discard(console, &(struct error){0});
            return false;
        }
        if (!can_shrink(result))
            return result->sequence && result->sequence->instructions.count <= FEW_INSTRUCTIONS;
        recipe = result->sequence->recipe;
    }
    return false;
}

/* The shortest kernel that fails, and then others. */
static text_list starting_recipes(const struct result *failure, size_t most)
{
    text_list recipes = {0};

    *LIST_ADD(recipes) = failure->sequence->recipe;
    FOR_EACH (observation, failure->observations)
        if (recipes.count < most && !observation->covered && observation->kernel->recipe &&
            !text_listed(recipes, observation->kernel->recipe))
            *LIST_ADD(recipes) = observation->kernel->recipe;
    return recipes;
}

static void shrink_event(const struct options *options, const struct judging *judging,
                         struct console *console, const struct result *failure)
{
    /* The kernels of --sequence are all parts of one, so they lead to the same end. */
    text_list recipes =
        starting_recipes(failure, option_value(options, OPTION_SEQUENCE) ? 1 : STARTS_MAX);

    FOR_EACH (recipe, recipes)
        if (shrink_kernel(options, judging, console, failure->name, *recipe))
            return;
}

bool shrink_and_judge(const struct options *options, const struct judging *judging,
                      struct console *console, const struct document **document,
                      struct error *error)
{
    text_list events = {0};

    if (!run_judge(options, judging, console, document, error))
        return false;
    if (option_value(options, OPTION_SERIAL) || (*document)->set->damage.count)
        return true;
    FOR_EACH (result, (*document)->set->results) {
        if (events.count < EVENTS_MAX && can_shrink(result) &&
            !text_listed(events, result->id.name)) {
            *LIST_ADD(events) = result->id.name;
            shrink_event(options, judging, console, result);
        }
    }
    return !events.count || run_judge(options, judging, console, document, error);
}
