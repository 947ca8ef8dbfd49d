#include "host/judge/notes.h"

#include <string.h>

#include "host/base/text.h"
#include "host/base/typed.h"
#include "host/judge/diagnosis.h"
#include "host/results/generated.h"

#define SLIPS_MAX   2
#define NAMES_SHOWN 8

static const struct erratum_note *note_of(const struct result_set *set, const char *id)
{
    FOR_EACH (note, set->errata)
        if (strcmp(note->id, id) == 0)
            return note;
    return NULL;
}

/* Lists in `absent` the errata that had their chance on this core, and did not show. */
static void note_errata(const struct core_profile *core, erratum_list errata,
                        struct result_set *set, text_list *absent)
{
    erratum_list related = errata_of_platform(errata, core->facts);
    result_list results = results_of_core(set->results, core->number);

    FOR_EACH (erratum, related) {
        const char *lacking = erratum_unknown_fact(erratum, core->facts);
        enum erratum_trace trace = note_of(set, erratum->id)
                                       ? ERRATUM_UNTRIED
                                       : erratum_trace(erratum, results, core->facts);

        if (trace == ERRATUM_SHOWN)
            *LIST_ADD(set->errata) =
                (struct erratum_note){erratum->id, erratum->summary, erratum->reference, lacking};
        if (trace == ERRATUM_ABSENT && !lacking && !erratum->intermittent)
            text_add_once(absent, erratum->id);
    }
    memory_free(related.items);
}

/*
 * Whether a built-in erratum names the fact. If so it is no typing mistake, even if this run lacks
 * it.
 */
static bool is_built_in(const struct judge_request *request, const char *fact)
{
    FOR_EACH (erratum, request->errata)
        FOR_EACH (condition, erratum->conditions)
            if (erratum->built_in && strcasecmp(condition->fact, fact) == 0)
                return true;
    return false;
}

static const char *likely_fact(fact_list facts, const char *name)
{
    FOR_EACH (fact, facts)
        if (typed_distance(fact->name, name) <= SLIPS_MAX && strlen(name) > SLIPS_MAX + 1)
            return fact->name;
    return NULL;
}

static bool is_ruled_out(const struct erratum *erratum, fact_list facts)
{
    FOR_EACH (condition, erratum->conditions)
        if (facts_get(facts, condition->fact) && !facts_meet(facts, (condition_list){condition, 1}))
            return true;
    return false;
}

/*
 * Warns of a fact that an erratum names and the run lacks. Targets may add facts, so only a run can
 * tell.
 */
static void check_facts(const struct judge_request *request, const struct erratum *erratum,
                        fact_list facts, text_list *warnings)
{
    FOR_EACH (condition, erratum->conditions) {
        if (facts_get(facts, condition->fact) || is_built_in(request, condition->fact))
            continue;

        const char *likely = likely_fact(facts, condition->fact);
        if (likely || !is_ruled_out(erratum, facts))
            *LIST_ADD(*warnings) = text_format(
                "the erratum %s cannot apply: its Applies names \"%s\", which is no fact of this "
                "run; %s",
                erratum->id, condition->fact,
                likely ? text_format("is \"%s\" meant?", likely) : "--verbose lists the facts");
    }
}

static void note_warnings(const struct run_group *group, const struct judge_request *request,
                          text_list *warnings)
{
    const struct log_core *first = group->model->cores.items[0];

    if (group->shard)
        *LIST_ADD(*warnings) = text_format(
            "this is only shard %s; `pmuvet check` merges the logs of all", group->shard);
    FOR_EACH (erratum, request->errata)
        if (!erratum->built_in && first->context_whole && !first->profile.no_pmu)
            check_facts(request, erratum, first->profile.facts, warnings);
}

/* If no event at all was judged by them, that is more than a warning, and missed_of() says so. */
static void note_events_without_generated(struct result_set *set)
{
    struct generated_use use = generated_use_of(set);

    if (use.judged_any && use.without.count && !set->damage.count && !result_set_is_a_part(set))
        *LIST_ADD(set->warnings) =
            text_format("%s gave no kernel to %s: that takes " GENERATED_TAKERS, use.option,
                        text_join_some(use.without, NAMES_SHOWN));
}

void notes_add(const struct run_group *group, const struct judge_request *request,
               struct result_set *set)
{
    text_list absent = {0};

    FOR_EACH (each, group->runs)
        FOR_EACH (core, each->run->cores)
            note_errata(&(*core)->profile, request->errata, set, &absent);

    /* A part of a run may well miss the one result that shows an erratum. */
    FOR_EACH (id, absent)
        if (!note_of(set, *id) && !set->damage.count && !set->scope.count && !set->shard)
            *LIST_ADD(set->stale_errata) = *id;
    note_warnings(group, request, &set->warnings);
    note_events_without_generated(set);
    set->causes = diagnose(group, &request->symptoms, set);
}
