#include "host/judge/events.h"

#include "host/base/text.h"
#include "host/expect/lookup.h"

static const char *table_of(const struct kernel_table *kernels)
{
    return facts_get(kernels->core->profile.facts, "table") ?: "";
}

static const char *why_no_expectation(const struct event_evidence *evidence)
{
    const struct log_event *event = evidence->event;
    const char *lender = knowledge_lender(&evidence->kernels->knowledge,
                                          table_of(evidence->kernels), event->code, event->name);

    if (evidence->unreadable)
        return evidence->unreadable;
    if (lender)
        return text_format("its table gives it the code of %s", lender);
    if (event_moves(event))
        return "no expectation; it counts";
    return "no expectation; it did not move, but few kernels run without --full or `discover`";
}

static struct event_obstacle excused(enum verdict verdict, const char *reason)
{
    return (struct event_obstacle){verdict, SHORTFALL_EXCUSED, reason};
}

struct event_obstacle event_obstacle(const struct event_evidence *evidence)
{
    const struct log_event *event = evidence->event;

    if (event->presence == LOG_ABSENT && event->whole && evidence->shared->core->context_whole)
        return excused(VERDICT_SKIP, "the PMU does not advertise it");
    if (!kernel_table_has_all(evidence->kernels, event))
        return (struct event_obstacle){VERDICT_UNCHECKED, SHORTFALL_LOST, REASON_LOST};
    if (event->refusal)
        return excused(VERDICT_SKIP, event->refusal);
    if (event->mishap)
        return (struct event_obstacle){VERDICT_UNCHECKED, SHORTFALL_BLOCKED,
                                       text_format("a measurement is missing: %s", event->mishap)};
    if (!event->series.count)
        return excused(VERDICT_UNCHECKED, "a measurement is missing: no kernel could run");
    if (evidence->not_modelled && !event_moves(event))
        return excused(VERDICT_SKIP, "not modelled by this target");
    if (evidence->not_modelled && !event->counts)
        return excused(VERDICT_UNCHECKED, "it counts, though the target lists it as not modelled");
    if (event->presence == LOG_OPTIONAL && !event_moves(event))
        return excused(VERDICT_SKIP, "silent, and nothing says that this core has it");
    return excused(VERDICT_UNCHECKED, evidence->expectation ? NULL : why_no_expectation(evidence));
}

const char *event_only_counter(const struct event_evidence *evidence)
{
    uint64_t counters = 0;

    FOR_EACH (series, evidence->event->series)
        counters |= series->counters;

    text_list names = core_counter_names(&evidence->shared->core->profile, counters);
    return names.count == 1 ? names.items[0] : NULL;
}

/*
 * Whether the event that measures the kernels' cycles is wrong itself. If so, its counts must not
 * fail another event.
 */
static bool pace_fails(const struct kernel_table *kernels)
{
    const struct expectation *expectation;
    struct log_event pacer = {0};

    if (!core_state(&kernels->core->profile, "pace-selector", &pacer.code) ||
        !knowledge_expect(&kernels->knowledge, table_of(kernels), pacer.code, "", NULL,
                          &expectation, &(struct error){0}) ||
        !expectation || !expectation->resembles_cycles)
        return false;
    FOR_EACH (kernel, kernels->core->kernels)
        if (kernels->by_number[kernel->number].logged && kernel->pace.samples.count)
            *LIST_ADD(pacer.series) = kernel->pace;
    return judge_on_each_counter(kernels, &pacer, expectation, (partner_list){0}).overall.verdict ==
           VERDICT_FAIL;
}

/* Leaves out the clauses that name other events. */
static void compare_alone(struct event_evidence *evidence)
{
    const struct kernel_table *kernels = evidence->kernels;
    const struct log_event *event = evidence->event;
    struct error cause = {0};

    if (!knowledge_expect(&kernels->knowledge, table_of(kernels), event->code, event->name,
                          event->counts, &evidence->expectation, &cause))
        evidence->expectation = NULL;
    evidence->unreadable = cause.message;
    evidence->compared = !event_obstacle(evidence).reason;
    if (evidence->compared)
        evidence->counters =
            judge_on_each_counter(kernels, event, evidence->expectation, (partner_list){0});
}

static bool can_be_partner(const struct event_evidence *alone)
{
    if (alone->compared)
        return alone->counters.overall.verdict != VERDICT_FAIL;

    struct event_obstacle obstacle = event_obstacle(alone);
    return obstacle.verdict == VERDICT_UNCHECKED && obstacle.shortfall == SHORTFALL_EXCUSED &&
           !alone->not_modelled;
}

static bool is_nominal(const struct event_evidence *evidence)
{
    if (evidence->expectation)
        FOR_EACH (clause, evidence->expectation->clauses)
            if (clause->kind != CLAUSE_AT_MOST &&
                expression_is_nominal(&clause->expression, &evidence->kernels->knowledge.words))
                return true;
    return false;
}

/*
 * Adds the first usable event with that code. Returns whether the log has all of such an event's
 * records.
 */
static bool add_partner(event_evidence_list all, uint64_t code, partner_list *partners)
{
    bool whole = false;

    FOR_EACH (alone, all) {
        if (alone->event->code != code)
            continue;
        whole |= kernel_table_has_all(alone->kernels, alone->event);
        if (can_be_partner(alone)) {
            *LIST_ADD(*partners) = (struct partner){
                alone->event, alone->compared && alone->counters.overall.verdict == VERDICT_PASS,
                is_nominal(alone)};
            break;
        }
    }
    return whole;
}

static struct event_evidence with_partners(event_evidence_list all, struct event_evidence evidence)
{
    partner_list partners = {0};

    if (!evidence.compared)
        return evidence;
    FOR_EACH (clause, evidence.expectation->clauses)
        FOR_EACH (term, clause->expression.terms)
            if (term->kind == TERM_EVENT && !add_partner(all, term->code, &partners))
                evidence.partner_lost = !evidence.shared->core->events_whole;
    if (partners.count)
        evidence.counters =
            judge_on_each_counter(evidence.kernels, evidence.event, evidence.expectation, partners);
    return evidence;
}

event_evidence_list events_gather(const struct core_evidence *shared,
                                  const struct knowledge *knowledge,
                                  const struct kernel_table **latest,
                                  event_evidence_list *unrelated)
{
    struct kernel_table *kernels = memory_allocate(sizeof(*kernels));
    code_set not_modelled = code_set_not_modelled(shared->core->profile.facts);
    event_evidence_list all = {0};
    event_evidence_list gathered = {0};

    *kernels = kernel_table_open(shared->core, knowledge, *latest);
    *latest = kernels;
    kernels->unpaced = pace_fails(kernels);
    FOR_EACH (event, shared->core->events) {
        struct event_evidence *evidence = LIST_ADD(all);

        *evidence =
            (struct event_evidence){.shared = shared,
                                    .kernels = kernels,
                                    .event = event,
                                    .not_modelled = code_set_has(not_modelled, event->code)};
        compare_alone(evidence);
    }
    FOR_EACH (alone, all)
        if (!alone->event->partner)
            *LIST_ADD(gathered) = with_partners(all, *alone);
    if (shared->core->metrics.count)
        *unrelated = all;
    else
        memory_free(all.items);
    return gathered;
}
