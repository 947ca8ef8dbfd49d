#include "host/discover/survey.h"

#include "host/plan/unknowns.h"

/* A SPARC64 table gives one event several codes at once, so compare what is programmed. */
static bool is_same_event(const struct pmu_encoder *family, const struct table_event *listed,
                          uint64_t code)
{
    struct pmu_event_fields fields = {.code = code, .counters = PMU_ANY_COUNTER};
    struct pmu_event one;
    struct pmu_event other;

    if (listed->fields.code == code)
        return true;
    if (family->encode(&listed->fields, &one) || family->encode(&fields, &other) ||
        !other.choice_count)
        return false;
    for (const struct pmu_choice *choice = one.choices; choice < one.choices + one.choice_count;
         choice++)
        if (choice->selector == other.choices[0].selector &&
            choice->extra_value == other.choices[0].extra_value &&
            (choice->counters & other.choices[0].counters))
            return true;
    return false;
}

static bool has_code(code_list codes, uint64_t code)
{
    FOR_EACH (other, codes)
        if (*other == code)
            return true;
    return false;
}

static void compare_with_table(struct survey *survey, code_list swept)
{
    FOR_EACH (listed, survey->table->events) {
        bool counts = false;

        FOR_EACH (found, survey->codes) {
            if (is_same_event(survey->family, listed, found->code)) {
                found->listed = found->listed ?: listed->name;
                counts = true;
            }
        }
        if (!counts && !survey->damage.count && has_code(swept, listed->fields.code))
            *LIST_ADD(survey->silent) = listed->name;
    }
}

static struct meaning meaning_if_whole(const struct bench *bench, const struct log_event *event)
{
    struct meaning none = {.kind = MEANING_NONE};

    if (bench_has_all(bench, event) && !event->mishap)
        return meaning_of(bench, event);
    *LIST_ADD(none.notes) = event->mishap ?: "records that it needs are missing from the log";
    return none;
}

bool survey_make(struct survey *survey, struct error *error)
{
    struct knowledge knowledge = {0};
    code_list swept = {0};

    survey->swept =
        survey->log->context_whole ? facts_get(survey->log->facts, UNKNOWNS_FACT) : NULL;
    if (!vocabulary_load(survey->family->arch, &knowledge.words, error) ||
        (survey->swept && !unknowns_parse(survey->swept, survey->family, &swept, error)))
        return false;
    survey->swept_count = swept.count;

    struct bench bench = bench_open(survey->log, &knowledge);
    code_list seen = {0};
    FOR_EACH (event, survey->log->events) {
        if ((!survey->swept && !event->probes.count && !bench_saw_move(event)) ||
            has_code(seen, event->code))
            continue;
        *LIST_ADD(seen) = event->code;
        *LIST_ADD(survey->codes) = (struct found_code){.code = event->code,
                                                       .confined = event->confined,
                                                       .meaning = meaning_if_whole(&bench, event)};
    }
    if (survey->table)
        compare_with_table(survey, swept);
    return true;
}
