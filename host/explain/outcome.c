#include "host/explain/outcome.h"

#include <string.h>

#include "host/base/text.h"
#include "host/explain/unjudged.h"
#include "host/fit/interval.h"
#include "host/report/page.h"

#define NAMES_SHOWN        6
#define MEASUREMENTS_SHOWN 10
#define KINDS_IN_FULL      2

static enum subject subject_of(const struct result *result)
{
    return result_is_event(result)           ? SUBJECT_EVENT
           : result_id_is_metric(result->id) ? SUBJECT_METRIC
                                             : SUBJECT_CHECK;
}

static bool tells_more(const struct result *one, const struct result *other)
{
    static const uint32_t ranks[VERDICT_COUNT] = {
        [VERDICT_PASS] = 1, [VERDICT_UNCHECKED] = 2, [VERDICT_KNOWN] = 3, [VERDICT_FAIL] = 4};

    return !other || ranks[one->verdict] > ranks[other->verdict];
}

struct outcome outcome_of(const struct library *library, enum subject subject, struct topic topic)
{
    struct outcome outcome = {0};

    if (!library->set)
        return outcome;
    FOR_EACH (result, library->set->results) {
        if (subject_of(result) != subject || strcasecmp(result->id.name, topic.name) != 0 ||
            (topic.has_core && result->id.core != topic.core) ||
            (topic.counter && strcasecmp(result->id.counter ?: "", topic.counter) != 0))
            continue;
        *LIST_ADD(outcome.results) = result;
        if (tells_more(result, outcome.chief))
            outcome.chief = result;
    }
    return outcome;
}

static const struct probable_cause *cause_of(const struct library *library,
                                             const struct result *result)
{
    if (result)
        FOR_EACH (cause, library->set->causes)
            FOR_EACH (failure, cause->failures)
                if (*failure == result)
                    return cause;
    return NULL;
}

static void print_tally(FILE *out, result_index results)
{
    for (enum verdict verdict = VERDICT_PASS; verdict < VERDICT_COUNT; verdict++) {
        text_list names = {0};

        FOR_EACH (result, results)
            if ((*result)->verdict == verdict)
                *LIST_ADD(names) = (*result)->name;
        if (names.count)
            article_paragraph(out, "- %zu %s: %s", names.count, verdict_name(verdict),
                              text_join_some(names, NAMES_SHOWN));
    }
    fputc('\n', out);
}

static bool is_wrong(const struct result *result, const struct measurement *measurement)
{
    FOR_EACH (observation, result->observations)
        if (!observation->held && strcmp(observation->what, measurement->kernel) == 0)
            return true;
    return false;
}

static bool is_doubted(const struct result *result, const struct measurement *measurement)
{
    const char *words = strstr(result->reason, RESULT_KERNEL_WORDS);

    return words && strcmp(words + strlen(RESULT_KERNEL_WORDS), measurement->kernel) == 0;
}

/* Those that are wrong or in doubt come first, then those in which it counted, and then the rest.
 */
static uint32_t rank_of(const struct result *result, const struct measurement *measurement)
{
    return is_wrong(result, measurement) || is_doubted(result, measurement) ? 0
           : measurement->per_pass != 0                                     ? 1
                                                                            : 2;
}

static double spread_of(const struct measurement *measurement)
{
    return measurement->series ? interval_spread(measurement->series) : 0;
}

static bool least_came_once(const struct measurement *measurement)
{
    if (measurement->series)
        FOR_EACH (sample, measurement->series->samples)
            if (!sample->repeated && sample->most != sample->least)
                return true;
    return false;
}

static void print_measurement(FILE *out, const struct result *result,
                              const struct measurement *measurement, bool with_spread)
{
    page_line(out, "    %-26s %12.6g  %-14s %s%s%s", measurement->kernel, measurement->per_pass,
              measurement->expected.known ? amount_text(measurement->expected) : "-",
              with_spread ? text_format("%6.0f%c ", spread_of(measurement),
                                        least_came_once(measurement) ? '*' : ' ')
                          : "",
              text_join(measurement->counters, ", "),
              is_wrong(result, measurement) ? "  WRONG" : "");
}

static void print_measurements(FILE *out, const struct result *result, size_t limit)
{
    bool varies = false;
    size_t shown = 0;

    if (!result->measurements.count)
        return;
    FOR_EACH (each, result->measurements)
        varies = varies || spread_of(each) > 0;
    fputc('\n', out);
    page_line(out, "    %-26s %12s  %-14s %sCounters", "Kernel", "Count a pass", "Expected",
              varies ? "Spread  " : "");
    for (uint32_t rank = 0; rank <= 2; rank++)
        FOR_EACH (each, result->measurements)
            if (rank_of(result, each) == rank && shown++ < limit)
                print_measurement(out, result, each, varies);
    if (shown > limit)
        page_line(out, "    and %zu more, which --verbose shows", shown - limit);
    if (!varies)
        return;
    fputc('\n', out);
    article_paragraph(out, "The spread is the most by which the repeats of one loop length differ. "
                           "A * marks a least count that came only once, which is not enough for "
                           "an exact count to pass.");
}

static void print_details(FILE *out, const struct library *library, const struct result *result)
{
    const struct probable_cause *cause = cause_of(library, result);

    FOR_EACH (each, result->observations)
        if (!result_is_event(result) || each->detail)
            article_paragraph(out, "- %s: expected %s, measured %s", each->what, each->expected,
                              observation_measured_text(each));
    if (result->seems)
        article_paragraph(out, "- It seems that it %s.", result->seems);
    if (result->choices.count)
        article_paragraph(out, "- Note: %s.", text_join(result->choices, ", "));
    FOR_EACH (note, library->set->errata)
        if (text_listed(result->errata, note->id) || text_listed(result->resembles, note->id))
            article_paragraph(out, "- It %s the erratum %s: %s",
                              text_listed(result->errata, note->id) ? "shows" : "resembles",
                              note->id, note->summary);
    if (cause)
        article_paragraph(out, "- The probable cause: %s.", cause->text);
}

void outcome_print(FILE *out, const struct library *library, struct outcome outcome)
{
    const struct result *chief = outcome.chief;

    if (!library->set)
        return;
    article_section(out, "In this run");
    if (library->set->damage.count)
        article_paragraph(out, "The log is incomplete: %s.", library->set->damage.items[0]);
    if (!chief) {
        article_paragraph(out, "It has no such result.");
        return;
    }
    if (outcome.results.count > 1)
        print_tally(out, outcome.results);
    article_paragraph(out, "%s has the verdict %s%s%s", chief->name, verdict_name(chief->verdict),
                      result_is_event(chief) || !chief->observations.count ? ": " : ".",
                      result_is_event(chief) || !chief->observations.count ? chief->reason : "");
    print_details(out, library, chief);
    print_measurements(out, chief, library->verbose ? SIZE_MAX : MEASUREMENTS_SHOWN);
}

void outcome_print_advice(FILE *out, const struct library *library, struct outcome outcome,
                          text_list kinds)
{
    const struct probable_cause *cause = cause_of(library, outcome.chief);
    text_list steps = {0};

    if (outcome.chief && outcome.chief->verdict == VERDICT_UNCHECKED) {
        unjudged_print_advice(out, outcome.chief);
        return;
    }
    if (cause && symptoms_kind(&library->symptoms, cause->kinds.items[0]))
        kinds = cause->kinds;
    article_section(out, "Usual causes of a failure");
    FOR_EACH (kind, library->symptoms.kinds) {
        if (!text_listed(kinds, kind->name))
            continue;
        FOR_EACH (usual, kind->usual)
            if (kinds.count <= KINDS_IN_FULL || library->verbose || usual == kind->usual.items)
                article_paragraph(out, "- %s", *usual);

        /* A cause adds what this run allows to the advice of its first kind. */
        bool is_chief = cause && cause->advice && strcmp(kind->name, cause->kinds.items[0]) == 0;
        text_add_once(&steps, is_chief ? cause->advice : kind->advice);
    }
    article_section(out, outcome.chief && outcome.chief->repeat ? "What to try next"
                                                                : "What to try if it fails");
    FOR_EACH (step, steps)
        article_paragraph(out, "- %s", *step);
    if (outcome.chief && outcome.chief->repeat)
        page_line(out, "    - Run it alone: %s", outcome.chief->repeat);
    else if (!library->set)
        article_paragraph(out, "- Give this command the log of a run, to see that run's numbers.");
}

/* A rule that is for any check says little about this one, so only the last of those is a fallback.
 */
text_list outcome_kinds(const struct library *library, const char *check)
{
    text_list fallback = {0};
    text_list kinds = {0};

    FOR_EACH (symptom, library->symptoms.symptoms) {
        if (text_listed(symptom->checks, "*"))
            fallback = symptom->what.count ? fallback : symptom->kinds;
        else if (check ? symptom_names_check(symptom, check) : symptom->miscount != MISCOUNT_NONE)
            text_add_once(&kinds, symptom->kinds.items[0]);
    }
    return kinds.count ? kinds : fallback;
}
