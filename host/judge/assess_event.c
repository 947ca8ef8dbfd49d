/* The results whose ids begin with event/. */
#include <math.h>
#include <string.h>

#include "host/base/text.h"
#include "host/fit/identify.h"
#include "host/judge/assess.h"
#include "host/judge/events.h"
#include "host/judge/sequences.h"
#include "pmu/capability.h"
#include "wire/glob.h"
#include "wire/record.h"

/* What the clauses that rest on signatures alone allow in one pass. */
static struct amount expected_in(const struct expectation *expectation,
                                 const struct signature *kernel, uint32_t choices)
{
    struct amount expected = {.high = INFINITY};

    if (!expectation)
        return expected;
    FOR_EACH (clause, expectation->clauses) {
        struct amount value =
            expression_value(&clause->expression, kernel,
                             clause->kind == CLAUSE_COUNTS ? choices : EXPRESSION_ANY_CHOICE, NULL);

        if (!value.known || clause_strength(clause) < STRENGTH_BOUND ||
            clause->kind == CLAUSE_USUALLY_AT_LEAST)
            continue;
        expected.known = true;
        if (clause->kind != CLAUSE_AT_MOST)
            expected.low = fmax(expected.low, value.low);
        if (clause->kind != CLAUSE_AT_LEAST)
            expected.high = fmin(expected.high, value.high);
    }
    return expected;
}

static void add_measurements(const struct event_evidence *evidence, struct result *result)
{
    FOR_EACH (series, evidence->event->series) {
        const struct known_kernel *kernel = &evidence->kernels->by_number[series->kernel];

        if (kernel->logged)
            *LIST_ADD(result->measurements) = (struct measurement){
                .kernel = kernel->signature.name,
                .counters = core_counter_names(&evidence->shared->core->profile, series->counters),
                .series = series,
                .per_pass = slope_of(series).best,
                .expected = expected_in(evidence->expectation, &kernel->signature,
                                        evidence->counters.overall.choices),
            };
    }
}

/* Says why a kernel that was meant for the event did not run, if that is what happened. */
static const char *explain_unprovoked(const struct event_evidence *evidence, const char *reason)
{
    vocabulary words = {0};

    /* A signature may add words, and the evidence must stay as it is. */
    FOR_EACH (word, evidence->kernels->knowledge.words)
        *LIST_ADD(words) = *word;
    FOR_EACH (unfit, evidence->shared->core->profile.unfit) {
        struct signature signature;

        if (!signature_parse(unfit->line, &words, &signature, &(struct error){0}))
            continue;
        FOR_EACH (clause, evidence->expectation->clauses)
            if (expression_wants(&clause->expression, &signature))
                return text_format("%s (%s: %s)", reason, signature.name, unfit->reason);
    }
    return reason;
}

/* NULL unless other kernels confirm the fit. It may lack a term that none of these kernels has. */
static const char *what_it_seems(const struct event_evidence *evidence)
{
    struct fitted_sum fit = identify_event(evidence->kernels, evidence->event);

    if (fit.kind >= FITTED_PACE)
        return NULL;
    return text_format("%s, going by %zu kernels", fitted_text(&fit), fit.kernels);
}

/* Whether the user's own input says that the event can be judged. */
static bool is_expected(const struct event_evidence *evidence)
{
    const struct log_event *event = evidence->event;
    fact_list facts = evidence->shared->core->profile.facts;
    const char *refusal = event->refusal ?: "";
    bool own_table = facts_get(facts, "events") && !facts_get(facts, "rows");

    if (text_listed(text_split(facts_get(facts, "raw") ?: "", ","), event->name))
        return true;
    if (strcmp(refusal, RECORD_NOT_CHOSEN) == 0 ||
        (!event->counts && glob_matches(PMU_NEEDS_PRIVILEGE "*", refusal)))
        return false;
    return event->counts || (own_table && !evidence->not_modelled &&
                             (event->presence == LOG_ABSENT ||
                              (event->refusal && strcmp(refusal, RECORD_NO_WAY) != 0)));
}

static struct result unjudged(const struct event_evidence *evidence, struct result result,
                              struct event_obstacle obstacle)
{
    if (obstacle.shortfall == SHORTFALL_EXCUSED && is_expected(evidence))
        return result_unchecked(result, SHORTFALL_EXPECTED, obstacle.reason);
    result = result_unchecked(result, obstacle.shortfall, obstacle.reason);
    result.verdict = obstacle.verdict;
    return result;
}

/* What keeps wrong counts from being the event's own failure. Its reason is NULL if nothing does.
 */
static struct event_obstacle doubt_of_failure(const struct event_evidence *evidence)
{
    struct event_obstacle doubt = {.verdict = VERDICT_UNCHECKED};

    /* On a core that we know nothing of, the code may mean something else. */
    if (evidence->event->presence == LOG_OPTIONAL) {
        doubt.reason = "it differs from the common event, but nothing says that this core has that";
    } else if (evidence->expectation->assumed) {
        doubt.reason = text_format("%s, but %s", evidence->counters.overall.reason,
                                   evidence->expectation->assumed);
    } else if (evidence->shared->prohibited) {
        doubt.shortfall = SHORTFALL_BLOCKED;
        doubt.reason = REASON_PROHIBITED;
    }
    return doubt;
}

static struct result assess_failure(const struct event_evidence *evidence, struct result result)
{
    const struct core_evidence *shared = evidence->shared;
    struct event_obstacle doubt = doubt_of_failure(evidence);

    if (doubt.reason)
        return unjudged(evidence, result, doubt);
    result.seems = what_it_seems(evidence);
    result.table_errata = errata_published(shared->errata, &result, evidence->event->errata);
    result = errata_annotate(shared->errata, shared->core->profile.facts, result);
    if (result.verdict == VERDICT_FAIL && evidence->counter_failure) {
        struct result blamed = result_unchecked(
            result, SHORTFALL_BLOCKED,
            text_format("it %s" RESULT_BLAME_WORDS "%s", result.reason, evidence->counter_failure));

        /* A comparison must still see the counts get worse. */
        blamed.blamed = true;
        blamed.observations = result.observations;
        return blamed;
    }
    if (result.verdict == VERDICT_FAIL && evidence->checks_lost)
        return result_unchecked(result, SHORTFALL_LOST, REASON_LOST);
    if (result.verdict == VERDICT_FAIL)
        result.sequence = sequence_of_failure(shared->forms, shared->core->profile.facts, &result);
    return result;
}

struct result assess_event(const struct event_evidence *evidence)
{
    const struct log_event *event = evidence->event;
    const struct counter_result *counted = &evidence->counters.overall;
    struct result result =
        result_open((struct result_id){event->name, NULL, evidence->shared->core->profile.number});

    result.code = event->code;
    result.expectation = evidence->expectation;
    add_measurements(evidence, &result);
    if (!evidence->compared)
        return unjudged(evidence, result, event_obstacle(evidence));
    if (evidence->partner_lost && counted->verdict != VERDICT_FAIL)
        return result_unchecked(result, SHORTFALL_LOST, REASON_LOST);

    result.verdict = counted->verdict;
    result.reason = counted->reason;
    result.strength = counted->strength;
    result.observations = counted->broken;
    result.choices = counted->decided;
    if (result.verdict == VERDICT_FAIL)
        return assess_failure(evidence, result);
    if (result.verdict == VERDICT_PASS)
        return result;
    result.unprovoked = counted->unprovoked;

    bool is_blocked = evidence->counters.only_dead || counted->erratic;
    return unjudged(
        evidence, result,
        (struct event_obstacle){
            VERDICT_UNCHECKED, is_blocked ? SHORTFALL_BLOCKED : SHORTFALL_EXCUSED,
            counted->unprovoked ? explain_unprovoked(evidence, result.reason) : result.reason});
}
