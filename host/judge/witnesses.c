#include "host/judge/witnesses.h"

#include <string.h>

#include "host/base/text.h"

struct witness {
    const struct log_counter *counter;
    struct finding finding;
};

typedef LIST(struct witness) witness_list;

static bool has_counter(uint64_t counters, uint32_t number)
{
    return counters >> number & 1;
}

text_list witnesses_names(const struct log *log, uint64_t counters)
{
    text_list names = {0};

    FOR_EACH (counter, log->counters)
        if (has_counter(counters, counter->number))
            *LIST_ADD(names) = counter->name;
    return names;
}

/* A third counter is asked only where the first two differ. Elsewhere it borrows their count. */
static bool speaks_for(const struct log_event *event, const struct log_series *series,
                       uint32_t number)
{
    if (has_counter(series->counters, number))
        return true;
    FOR_EACH (other, event->series)
        if (other != series && other->kernel == series->kernel)
            return false;
    return true;
}

static struct finding hear_one(const struct bench *bench, const struct log_event *event,
                               struct view view, const struct log_counter *counter)
{
    view.counter = counter->name;
    view.width = counter->width;
    FOR_EACH (series, event->series)
        if (speaks_for(event, series, counter->number))
            *LIST_ADD(view.readings) = bench_reading(bench, series);
    return view_judge(&view);
}

static const struct witness *first_with(witness_list witnesses, enum verdict verdict)
{
    FOR_EACH (witness, witnesses)
        if (witness->finding.verdict == verdict)
            return witness;
    return NULL;
}

/* Joins what the counters saw alike, and keeps what they saw differently for the errata. */
static observation_list merge_breaks(witness_list witnesses)
{
    observation_list merged = {0};

    FOR_EACH (witness, witnesses) {
        FOR_EACH (broken, witness->finding.broken) {
            struct observation *same = NULL;

            FOR_EACH (other, merged)
                if (other->what == broken->what && strcmp(other->measured, broken->measured) == 0 &&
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

static struct finding unchecked(const char *reason)
{
    return (struct finding){.verdict = VERDICT_UNCHECKED, .reason = reason};
}

static size_t count_with(witness_list witnesses, enum verdict verdict)
{
    size_t count = 0;

    FOR_EACH (witness, witnesses)
        count += witness->finding.verdict == verdict;
    return count;
}

static bool is_silent(const struct finding *finding)
{
    FOR_EACH (broken, finding->broken)
        if (broken->seen != 0)
            return false;
    return true;
}

/*
 * One counter that is exactly right clears the event. Weaker evidence needs a majority, and
 * then blames only a counter that is silent, since the runs themselves may have differed.
 */
static struct testimony weigh_pass(witness_list witnesses, const struct witness *passed)
{
    struct testimony testimony = {.finding = passed->finding};
    size_t failures = count_with(witnesses, VERDICT_FAIL);
    bool majority = count_with(witnesses, VERDICT_PASS) > failures;

    FOR_EACH (witness, witnesses) {
        const struct finding *finding = &witness->finding;
        bool exact =
            passed->finding.strength == STRENGTH_EXACT && finding->strength == STRENGTH_EXACT;

        if (finding->verdict == VERDICT_FAIL && (exact || (majority && is_silent(finding))))
            *LIST_ADD(testimony.dissents) =
                (struct dissent){witness->counter->name, finding->broken};
    }
    if (!majority && testimony.dissents.count < failures)
        testimony.finding = unchecked("the counters disagree about it");
    return testimony;
}

struct testimony witnesses_hear(const struct bench *bench, const struct log_event *event,
                                struct view view)
{
    witness_list witnesses = {0};
    uint64_t counters = 0;
    bool any_works = false;

    FOR_EACH (series, event->series)
        counters |= series->counters;
    FOR_EACH (counter, bench->log->counters) {
        if (!has_counter(counters, counter->number))
            continue;
        *LIST_ADD(witnesses) = (struct witness){counter, hear_one(bench, event, view, counter)};
        any_works |= strcmp(counter->life, "dead") != 0;
    }
    if (!any_works)
        return (struct testimony){.finding = unchecked("it ran only on a counter that is dead")};

    const struct witness *passed = first_with(witnesses, VERDICT_PASS);
    const struct witness *unsure = first_with(witnesses, VERDICT_UNCHECKED);
    if (passed)
        return weigh_pass(witnesses, passed);
    if (unsure)
        return (struct testimony){.finding = unsure->finding};

    struct testimony testimony = {.finding = witnesses.items[0].finding};
    testimony.finding.broken = merge_breaks(witnesses);
    return testimony;
}
