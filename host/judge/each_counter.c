#include "host/judge/each_counter.h"

#include <string.h>

#include "host/base/text.h"
#include "host/judge/on_counter.h"
#include "host/judge/steadiness.h"

struct judged_counter {
    const struct core_counter *counter;
    struct counter_result result;
};

typedef LIST(struct judged_counter) judged_list;

static bool has_counter(uint64_t counters, uint32_t number)
{
    return counters >> number & 1;
}

/*
 * Whether a series counts for that counter. The image measures on a third counter only the kernels
 * on which the first two differ, so for other kernels it shares their series.
 */
static bool applies_to(const struct log_event *event, const struct log_series *logged,
                       uint32_t number)
{
    if (has_counter(logged->counters, number))
        return true;
    FOR_EACH (other, event->series)
        if (other != logged && other->kernel == logged->kernel)
            return false;
    return true;
}

static struct counter_result judge_one(const struct kernel_table *kernels,
                                       const struct log_event *event,
                                       struct counter_evidence evidence,
                                       const struct core_counter *counter)
{
    evidence.counter = counter->name;
    evidence.width = counter->width;
    FOR_EACH (logged, event->series)
        if (applies_to(event, logged, counter->number))
            *LIST_ADD(evidence.all_series) = kernel_table_series(kernels, logged);
    steadiness_find(&kernels->core->profile, &evidence);

    struct counter_result result = judge_on_counter(&evidence);
    result.erratic = steadiness_erratic_kernel(&evidence, result.choices);
    memory_free(evidence.all_series.items);
    return result;
}

static const struct judged_counter *first_with(judged_list judged, enum verdict verdict)
{
    FOR_EACH (each, judged)
        if (each->result.verdict == verdict)
            return each;
    return NULL;
}

/*
 * Merges equal observations of different counters. Unequal ones stay apart, since errata match
 * values.
 */
static observation_list merge_breaks(judged_list judged)
{
    observation_list merged = {0};

    FOR_EACH (each, judged) {
        FOR_EACH (broken, each->result.broken) {
            struct observation *same = NULL;

            FOR_EACH (other, merged)
                if (other->what == broken->what &&
                    strcmp(observation_measured_text(other), observation_measured_text(broken)) ==
                        0 &&
                    strcmp(other->expected, broken->expected) == 0)
                    same = other;
            if (same)
                same->counters = text_format("%s, %s", same->counters, broken->counters);
            else
                *LIST_ADD(merged) = *broken;
        }
    }
    return merged;
}

static struct counter_result unchecked(const char *reason)
{
    return (struct counter_result){.verdict = VERDICT_UNCHECKED, .reason = reason};
}

static size_t count_with(judged_list judged, enum verdict verdict)
{
    size_t count = 0;

    FOR_EACH (each, judged)
        count += each->result.verdict == verdict;
    return count;
}

static bool is_silent(const struct counter_result *result)
{
    FOR_EACH (broken, result->broken)
        if (broken->seen != 0)
            return false;
    return true;
}

/*
 * One counter that is exactly right clears the event. Weaker evidence needs a majority, and
 * then blames only a counter that is silent, since the runs themselves may have differed.
 */
static struct counter_results weigh_pass(judged_list judged, const struct judged_counter *passed)
{
    struct counter_results results = {.overall = passed->result};
    size_t failures = count_with(judged, VERDICT_FAIL);
    bool majority = count_with(judged, VERDICT_PASS) > failures;

    FOR_EACH (each, judged) {
        const struct counter_result *result = &each->result;
        bool exact =
            passed->result.strength == STRENGTH_EXACT && result->strength == STRENGTH_EXACT;

        if (result->verdict == VERDICT_FAIL && (exact || (majority && is_silent(result))))
            *LIST_ADD(results.disagreements) =
                (struct disagreement){each->counter->name, result->broken};
    }
    if (!majority && results.disagreements.count < failures)
        results.overall = unchecked("the counters disagree about it");
    return results;
}

/* Counts that vary on any counter are no noise to excuse, and no ground for a pass. */
static struct counter_results weigh_variation(judged_list judged, struct counter_results results)
{
    FOR_EACH (each, judged) {
        if (!each->result.erratic || each->result.verdict == VERDICT_FAIL)
            continue;
        results.overall = unchecked(
            text_format("its counts vary in the kernel %s, on RTL whose cycles do not vary",
                        each->result.erratic));
        results.overall.erratic = each->result.erratic;
        break;
    }
    return results;
}

struct counter_results judge_on_each_counter(const struct kernel_table *kernels,
                                             const struct log_event *event,
                                             const struct expectation *expectation,
                                             partner_list partners)
{
    struct counter_evidence evidence = {
        .knowledge = &kernels->knowledge, .expectation = expectation, .partners = partners};
    judged_list judged = {0};
    uint64_t counters = 0;
    bool any_works = false;

    FOR_EACH (logged, event->series)
        counters |= logged->counters;
    FOR_EACH (counter, kernels->core->profile.counters) {
        if (!has_counter(counters, counter->number))
            continue;
        *LIST_ADD(judged) =
            (struct judged_counter){counter, judge_one(kernels, event, evidence, counter)};
        any_works |= !core_counter_is(counter, "dead");
    }
    if (!any_works)
        return (struct counter_results){
            .overall = unchecked("it ran only on a counter that is dead"), .only_dead = true};

    const struct judged_counter *passed = first_with(judged, VERDICT_PASS);
    const struct judged_counter *unsure = first_with(judged, VERDICT_UNCHECKED);
    if (passed)
        return weigh_variation(judged, weigh_pass(judged, passed));
    if (unsure) {
        struct counter_result overall = unsure->result;

        overall.unprovoked &= !count_with(judged, VERDICT_FAIL);
        return weigh_variation(judged, (struct counter_results){.overall = overall});
    }

    struct counter_results results = {.overall = judged.items[0].result};
    results.overall.broken = merge_breaks(judged);
    return results;
}
