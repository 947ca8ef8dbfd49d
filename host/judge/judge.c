#include "host/judge/judge.h"

#include <string.h>

#include "host/base/text.h"
#include "host/family/family.h"
#include "host/judge/assess.h"
#include "host/judge/events.h"
#include "host/judge/notes.h"
#include "host/judge/sequences.h"
#include "host/judge/silence.h"
#include "host/log/platform.h"
#include "host/results/merge.h"
#include "host/results/select.h"
#include "host/scope/reach.h"

#define FAILURES_SHOWN 3

/* One core in one run. */
struct turn {
    const struct grouped_run *run;
    const struct core_evidence *shared;
    event_evidence_list events;
    event_evidence_list unrelated; /* what its metrics rest on */
};

struct judging {
    const struct run_group *group;
    const struct judge_request *request;
    struct result_set set; /* without results */
    LIST(struct turn) turns;
    const struct kernel_table *kernels; /* of the latest turn, or NULL */
    result_list results;                /* of all runs, before they are merged */
};

static void add_turn(struct judging *judging, const struct knowledge *knowledge,
                     const struct grouped_run *run, const struct log_core *core)
{
    struct core_evidence *shared = memory_allocate(sizeof(*shared));

    *shared = (struct core_evidence){
        .core = core,
        .errata = errata_of_platform(judging->request->errata, core->profile.facts),
        .forms = &judging->request->forms,
        .prohibited = silence_is_prohibition(core)};
    struct turn turn = {.run = run, .shared = shared};

    turn.events = events_gather(shared, knowledge, &judging->kernels, &turn.unrelated);
    *LIST_ADD(judging->turns) = turn;
}

/* A failure says how to see it again and, among several runs, which one had it. */
static void add_result(struct judging *judging, const struct turn *turn, struct result result)
{
    if (result.verdict == VERDICT_FAIL) {
        result.repeat =
            command_to_repeat(judging->request->style, turn->shared->core->profile.facts, &result);
        if (result.sequence)
            result.sequence->repeat = command_to_run_sequence(
                judging->request->style, turn->shared->core->profile.facts, &result);
        if (judging->group->runs.count > 1)
            *LIST_ADD(result.runs) = turn->run->label;
    }
    *LIST_ADD(judging->results) = result;
}

/*
 * Adds a failure for each counter that miscounts the event. The scope selects these by their event,
 * so that is done here, before the merge joins those of one counter.
 */
static void add_disagreements(struct judging *judging, const struct turn *turn,
                              const struct event_evidence *event)
{
    FOR_EACH (disagreement, event->counters.disagreements) {
        struct result result = assess_disagreement(event, disagreement);

        if (select_keeps(&judging->set, judging->request->scope, &result))
            add_result(judging, turn, result);
    }
}

static void assess_checks(struct judging *judging, const struct turn *turn)
{
    const struct log_core *core = turn->shared->core;
    struct result stop;

    if (core->profile.not_started)
        add_result(judging, turn, assess_absent_core(turn->shared));
    FOR_EACH (event, turn->events)
        add_disagreements(judging, turn, event);
    for (size_t first = 0; first < core->checks.count;) {
        struct log_check *record = &core->checks.items[first];
        struct check_evidence evidence = {turn->shared,
                                          {record, log_check_length(core->checks, record)}};

        add_result(judging, turn, assess_check(&evidence));
        first += evidence.records.count;
    }
    if (turn->run->run->last_core == core->profile.number &&
        assess_stop(turn->shared, turn->run, &stop))
        add_result(judging, turn, stop);
}

/* Only a failure that the report will show can take the blame for an event's wrong counts. */
static result_list failed_checks(const struct judging *judging)
{
    result_list failed = {0};

    FOR_EACH (result, judging->results)
        if (result->verdict == VERDICT_FAIL &&
            select_keeps(&judging->set, judging->request->scope, result))
            *LIST_ADD(failed) = *result;
    return failed;
}

static bool may_lack_checks(const struct run_group *group, uint32_t number)
{
    FOR_EACH (each, group->runs) {
        const struct log_core *core = log_core(each->run, number);

        if (!each->mended && core && !core->checks_whole)
            return true;
    }
    return false;
}

/*
 * The id of a failed check of that counter: the first by name, so that the runs' order does not
 * matter.
 */
static const char *failure_of(result_list failed, const char *counter, uint32_t core)
{
    const char *first = NULL;

    FOR_EACH (result, failed)
        if (result->id.core == core && strcmp(result->id.counter, counter) == 0 &&
            (!first || strcmp(result->name, first) < 0))
            first = result->name;
    return first;
}

static void assess_events(struct judging *judging, const struct turn *turn, result_list failed)
{
    uint32_t core = turn->shared->core->profile.number;

    FOR_EACH (gathered, turn->events) {
        struct event_evidence evidence = *gathered;
        const char *counter = event_only_counter(&evidence);

        if (counter) {
            evidence.counter_failure = failure_of(failed, counter, core);
            evidence.checks_lost = may_lack_checks(judging->group, core);
        }

        struct result result = assess_event(&evidence);
        result.shard = facts_get(turn->run->run->facts, "shard");
        add_result(judging, turn, result);
    }
    FOR_EACH (metric, turn->shared->core->metrics)
        add_result(judging, turn, assess_metric(turn->shared, metric, turn->unrelated));
}

static struct result_set open_set(const struct run_group *group,
                                  const struct judge_request *request)
{
    struct command_style style = request->style;
    struct result_set set = {.scope = group->model->scope,
                             .shard = group->shard,
                             .cores = merge_cores(group),
                             .damage = group->damage,
                             .mended = group->mended,
                             .left_out = group->left_out,
                             .run = group->model->number,
                             .run_count = group->model->run_count,
                             .rerun = command_to_resume(style, group, false),
                             .rerun_past_hang = command_to_resume(style, group, true)};

    FOR_EACH (each, group->runs)
        if (group->runs.count > 1)
            *LIST_ADD(set.merged) = each->label;
    result_set_alias(&set, request->baseline);
    return set;
}

static struct result_set judge_runs(const struct run_group *group,
                                    const struct knowledge *knowledge,
                                    const struct judge_request *request)
{
    struct result_set set = open_set(group, request);
    struct judging judging = {.group = group, .request = request, .set = set};

    /* A run that has lost its head may be of any plan, so its results would be of unknown scope. */
    FOR_EACH (each, group->runs)
        FOR_EACH (core, each->run->cores)
            if (each->run->head_whole || each->run == group->model)
                add_turn(&judging, knowledge, each, *core);
    FOR_EACH (turn, judging.turns)
        assess_checks(&judging, turn);

    result_list failed = failed_checks(&judging);
    FOR_EACH (turn, judging.turns)
        assess_events(&judging, turn, failed);
    merge_results(&judging.results);
    set.results = judging.results;

    struct result_set selected = select_results(&set, request->scope, request->required);
    FOR_EACH (turn, judging.turns)
        selected.prohibited |=
            turn->shared->prohibited &&
            result_set_covers_core(&selected, selected.scope, turn->shared->core->profile.number);
    return selected;
}

/*
 * A copy of the run's cores that have lost their facts, each given those of the same core in the
 * set.
 */
static struct log_run with_lent_facts(const struct log_run *run, const struct result_set *set)
{
    struct log_run lent = {.scope = set->scope, .facts = result_set_facts(set), .head_whole = true};

    FOR_EACH (core, run->cores) {
        const struct core_profile *twin = result_set_core(set, (*core)->profile.number);

        if (!twin || ((*core)->context_whole && run->head_whole))
            continue;

        struct log_core *copy = *LIST_ADD(lent.cores) = memory_allocate(sizeof(*copy));
        *copy = **core;
        copy->profile = *twin;
        copy->context_whole = true;
    }
    return lent;
}

/*
 * A damaged run may show a failure but lack the facts to judge it by. That failure can be neither
 * trusted nor cleared by another run, so it is reported as damage.
 */
static void note_doubtful_failures(const struct grouped_run *each,
                                   const struct knowledge *knowledge,
                                   const struct judge_request *request, struct result_set *set)
{
    struct log_run lent = with_lent_facts(each->run, set);
    struct grouped_run alone = {.run = &lent, .mended = true};
    text_list names = {0};

    if (!lent.cores.count)
        return;

    result_index known = results_index(set->results);
    result_list seen =
        judge_runs(&(struct run_group){.runs = {&alone, 1}, .model = &lent}, knowledge, request)
            .results;
    FOR_EACH (result, seen) {
        const struct result *merged = results_find(known, result->name);

        if (result->verdict == VERDICT_FAIL &&
            !(merged && (merged->verdict == VERDICT_FAIL || merged->blamed)))
            *LIST_ADD(names) = result->name;
    }
    if (names.count)
        *LIST_ADD(set->damage) =
            text_format("%s seems to fail %s, but has lost the records that say what it ran on. "
                        "`check --run` judges one run",
                        each->label, text_join_some(names, FAILURES_SHOWN));
}

/*
 * Takes in a round of shrinking. It decides no verdict, but a failure that only it shows is
 * reported.
 */
static void add_round(const struct log_run *round, const struct run_group *group,
                      const struct knowledge *knowledge, const struct judge_request *request,
                      struct result_set *set)
{
    struct grouped_run alone = {.run = round, .mended = true};
    const char *difference = platform_core_difference(round, group->model);
    result_list found =
        judge_runs(&(struct run_group){.runs = {&alone, 1}, .model = round}, knowledge, request)
            .results;
    result_index known = results_index(set->results);

    FOR_EACH (result, found) {
        const struct result *merged = results_find(known, result->name);

        if (!difference && result->verdict == VERDICT_FAIL &&
            !(merged && (merged->verdict == VERDICT_FAIL || merged->blamed)))
            difference = text_format("it alone fails %s", result->name);
    }
    if (difference)
        *LIST_ADD(set->left_out) =
            text_format("a run of --sequence does not go with the others: %s", difference);
    else
        sequences_take_shorter(set->results, found);
}

struct result_set judge(const struct run_group *group, const struct knowledge *knowledge,
                        const struct judge_request *request)
{
    struct result_set set = judge_runs(group, knowledge, request);

    FOR_EACH (each, group->runs)
        if (each->mended)
            note_doubtful_failures(each, knowledge, request, &set);
    FOR_EACH (round, group->rounds)
        add_round(round, group, knowledge, request, &set);
    FOR_EACH (glob, request->required)
        if (!request->made_the_plan && !scope_reaches(group->model->scope, request->scope, *glob))
            *LIST_ADD(set.unreached) = *glob;
    notes_add(group, request, &set);
    return set;
}

/*
 * Adds the facts of --fact to each core. The list is copied, since a run shares that of its first
 * core.
 */
static void state_facts(const struct log_run *run, fact_list stated)
{
    FOR_EACH (core, run->cores) {
        fact_list facts = {0};

        FOR_EACH (fact, (*core)->profile.facts)
            *LIST_ADD(facts) = *fact;
        FOR_EACH (fact, stated)
            facts_set(&facts, fact->name, fact->value);
        (*core)->profile.facts = facts;
    }
}

bool judge_group(const struct run_group *group, const struct judge_request *request,
                 struct result_set *set, struct error *error)
{
    const struct family *family = family_named(facts_get(group->model->facts, "family"));
    struct judge_request completed = *request;
    struct knowledge knowledge = {0};

    if (facts_get(group->model->facts, LOG_SWEEP_FACT))
        return FAIL(error, "this run swept unknown codes and has nothing to judge: give its log to "
                           "`pmuvet discover`");
    FOR_EACH (each, group->runs)
        FOR_EACH (core, each->run->cores)
            if ((*core)->misfit)
                return FAIL(error, "%s%s", (*core)->misfit, log_on_core(*core));
    if (family && !knowledge_load(family->arch, &knowledge, error))
        return false;
    if (!forms_load(facts_get(group->model->facts, "image") ?: "", &completed.forms, error))
        return false;
    if (!symptoms_load(&completed.symptoms, error))
        return false;
    FOR_EACH (each, group->runs)
        state_facts(each->run, request->stated);
    FOR_EACH (round, group->rounds)
        state_facts(round, request->stated);
    *set = judge(group, &knowledge, &completed);
    return true;
}
