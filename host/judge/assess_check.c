/* The results whose ids begin with pmu/, and the one that stands for a hang. */
#include <inttypes.h>
#include <string.h>

#include "host/base/text.h"
#include "host/judge/assess.h"
#include "host/results/promises.h"
#include "pmu/capability.h"
#include "wire/glob.h"

/* Small values are counts. Large ones are mostly registers, or presets. */
static const char *value_text(uint64_t value)
{
    return text_format(value <= UINT16_MAX ? "%" PRIu64 : "0x%" PRIx64, value);
}

static struct observation observe(const struct log_check *check)
{
    struct observation observation = {
        .what = check->what,
        .expected = value_text(check->low),
        .measured = value_text(check->seen),
        .seen = (long double)check->seen,
        .held = check->seen >= check->low && check->seen <= check->high,
    };

    if (check->high == UINT64_MAX && check->low != check->high)
        observation.expected = text_format("at least %s", observation.expected);
    else if (check->high != check->low)
        observation.expected =
            text_format("%s to %s", observation.expected, value_text(check->high));
    if (!observation.held)
        observation.excess =
            observation.seen - (long double)(check->seen > check->high ? check->high : check->low);
    return observation;
}

/* The first failure gives the reason, or else the last record does. */
static void add_record(struct result *result, const struct log_check *check)
{
    bool failed = result->verdict == VERDICT_FAIL;

    if (check->kind != LOG_STATEMENT) {
        if (!failed) {
            result->verdict = check->kind == LOG_SKIP ? VERDICT_SKIP : VERDICT_UNCHECKED;
            result->reason = check->text;
        }
        return;
    }

    struct observation observation = observe(check);
    *LIST_ADD(result->observations) = observation;
    if (failed)
        return;
    result->verdict = observation.held ? VERDICT_PASS : VERDICT_FAIL;
    result->reason =
        text_format("%s: wanted %s, saw %s%s%s", observation.what, observation.expected,
                    observation.measured, *check->text ? "; " : "", check->text);
    if (*check->text)
        *LIST_ADD(result->choices) = check->text;
}

/*
 * Whether a dead counter, a trap or firmware kept the check from running. A counter that firmware
 * keeps is not in the core's list at all.
 */
static bool was_blocked(const struct core_evidence *shared, const struct result *result)
{
    const struct core_counter *counter =
        core_counter_named(&shared->core->profile, result->id.counter);

    return result->verdict == VERDICT_UNCHECKED &&
           ((result_id_has_counter(result->id) && !(counter && core_counter_is(counter, "live"))) ||
            glob_matches("trapped to *", result->reason) ||
            glob_matches(PMU_TAKEN_AWAY "*", result->reason));
}

struct result assess_check(const struct check_evidence *evidence)
{
    const struct core_evidence *shared = evidence->shared;
    struct result result = result_open(evidence->records.items->id);

    result.clause = evidence->records.items->clause;
    FOR_EACH (record, evidence->records)
        add_record(&result, record);
    if (was_blocked(shared, &result))
        result.shortfall = SHORTFALL_BLOCKED;
    result = promises_hold(shared->core->profile.facts, result);
    if (result.verdict != VERDICT_FAIL)
        return result;

    /* Without the facts of the run, a known deviation would look like a new one. */
    if (!shared->core->context_whole)
        return result_unchecked(result, SHORTFALL_LOST, REASON_LOST);
    if (shared->prohibited)
        return result_unchecked(result, SHORTFALL_BLOCKED, REASON_PROHIBITED);
    return errata_annotate(shared->errata, shared->core->profile.facts, result);
}

struct result assess_disagreement(const struct event_evidence *evidence,
                                  const struct disagreement *disagreement)
{
    const struct core_evidence *shared = evidence->shared;
    const char *event = evidence->event->name;
    struct result result = result_open(
        (struct result_id){CHECK_AGREEMENT, disagreement->counter, shared->core->profile.number});

    result.verdict = VERDICT_FAIL;
    result.reason = text_format("it miscounts %s, which passes on another counter", event);
    result.clause = evidence->expectation->source;
    FOR_EACH (observation, disagreement->observations) {
        struct observation *copy = LIST_ADD(result.observations);

        *copy = *observation;
        copy->what = text_format("%s/%s", event, observation->what);
        copy->counters = NULL;
    }
    if (shared->prohibited)
        return result_unchecked(result, SHORTFALL_BLOCKED, REASON_PROHIBITED);
    return errata_annotate(shared->errata, shared->core->profile.facts, result);
}

/* A core that did not start tells nothing about its PMU, so this is no failure. */
struct result assess_absent_core(const struct core_evidence *evidence)
{
    const struct core_profile *core = &evidence->core->profile;

    return result_unchecked(
        result_open((struct result_id){CHECK_CORE_STARTS, RESULT_ID_ALL, core->number}),
        SHORTFALL_BLOCKED, text_format("the core did not start: %s", core->not_started));
}

/* No specification lets a check hang. An exit is the emulator's doing, and blames no PMU. */
bool assess_stop(const struct core_evidence *evidence, const struct grouped_run *stopped,
                 struct result *result)
{
    struct log_check hang = {
        .clause = stopped->run->last_clause, .what = "hangs", .seen = 1, .text = ""};

    if (stopped->stop == STOP_UNEXPLAINED || !log_stop_id(stopped->run, &hang.id))
        return false;
    if (stopped->stop == STOP_HUNG && hang.id.counter) {
        hang.text =
            "the target went silent in this check, so its results on later counters are missing";
        *result = assess_check(&(struct check_evidence){evidence, {&hang, 1}});
    } else {
        *result = result_unchecked(result_open(hang.id), SHORTFALL_BLOCKED,
                                   stopped->stop == STOP_HUNG ? "the target hangs in this step"
                                                              : "the target exits in this step");
    }
    result->whole_step = hang.id.counter;
    return true;
}
