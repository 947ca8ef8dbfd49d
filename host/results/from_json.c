#include "host/results/from_json.h"

#include <string.h>

#include "host/base/text.h"
#include "host/log/upgrade.h"
#include "host/scope/terms.h"

/* A copy, or NULL for anything but a string. */
static const char *text_of(const json_t *value)
{
    return json_is_string(value) ? text_copy(json_string_value(value), json_string_length(value))
                                 : NULL;
}

static const char *text_at(const json_t *object, const char *key)
{
    return text_of(json_object_get(object, key)) ?: "";
}

static double number_at(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static uint32_t small_at(const json_t *object, const char *key)
{
    return (uint32_t)json_integer_value(json_object_get(object, key));
}

static text_list texts_at(const json_t *object, const char *key)
{
    text_list texts = {0};
    json_t *item;
    size_t index;

    json_array_foreach (json_object_get(object, key), index, item)
        *LIST_ADD(texts) = text_of(item) ?: "";
    return texts;
}

static void read_details(const json_t *object, struct result *result)
{
    json_t *item;
    size_t index;

    result->blamed = strstr(result->reason, RESULT_BLAME_WORDS);
    json_array_foreach (json_object_get(object, "observations"), index, item)
        *LIST_ADD(result->observations) = (struct observation){
            .what = text_at(item, result_is_event(result) ? "kernel" : "what"),
            .expected = text_at(item, "expected"),
            .measured = text_at(item, "measured"),
            .detail = json_object_get(item, "detail") ? text_at(item, "detail") : NULL,
            .held = !json_is_false(json_object_get(item, "held"))};
    json_array_foreach (json_object_get(object, "measurements"), index, item)
        *LIST_ADD(result->measurements) =
            (struct measurement){.kernel = text_at(item, "kernel"),
                                 .counters = texts_at(item, "counters"),
                                 .per_pass = number_at(item, "per_pass")};
}

bool result_from_json(const json_t *object, struct result *result)
{
    const char *verdict = json_string_value(json_object_get(object, "verdict")) ?: "";
    const char *strength = json_string_value(json_object_get(object, "strength")) ?: "";

    *result = (struct result){
        .name = text_at(object, "id"),
        .shortfall =
            json_is_true(json_object_get(object, "missed")) ? SHORTFALL_BLOCKED : SHORTFALL_EXCUSED,
        .reason = text_at(object, "reason"),
        .choices = texts_at(object, "choices"),
        .whole_step = json_is_true(json_object_get(object, "whole_step")),
    };
    while (result->verdict < VERDICT_COUNT && strcmp(verdict, verdict_name(result->verdict)) != 0)
        result->verdict++;
    for (enum strength each = STRENGTH_TREND; each < STRENGTH_COUNT; each++)
        if (strcmp(strength, strength_name(each)) == 0)
            result->strength = each;
    if (result->verdict == VERDICT_COUNT || !result_id_parse(result->name, &result->id))
        return false;
    read_details(object, result);
    return true;
}

static struct core_profile read_core(const json_t *object)
{
    struct core_profile core = {.number = small_at(object, "core"),
                                .no_pmu = text_of(json_object_get(object, "no_pmu")),
                                .not_started = text_of(json_object_get(object, "not_started"))};
    const char *name;
    json_t *item;
    size_t index;

    json_object_foreach (json_object_get(object, "facts"), name, item)
        *LIST_ADD(core.facts) = (struct fact){text_format("%s", name), text_of(item) ?: ""};
    json_array_foreach (json_object_get(object, "counters"), index, item)
        *LIST_ADD(core.counters) = (struct core_counter){.number = small_at(item, "number"),
                                                         .name = text_at(item, "name"),
                                                         .life = text_at(item, "life")};
    return core;
}

bool result_set_from_json(const json_t *report, struct result_set *set)
{
    json_t *item;
    size_t index;

    json_array_foreach (json_object_get(report, "cores"), index, item)
        *LIST_ADD(set->cores) = read_core(item);
    if (!set->cores.count)
        *LIST_ADD(set->cores) = read_core(report);
    set->scope = scope_of_terms(texts_at(report, "scope"));
    if (!json_object_get(report, "scope"))
        FOR_EACH (core, set->cores)
            set->scope = upgrade_facts(&core->facts);
    set->shard = facts_get(result_set_facts(set), "shard");
    set->required = texts_at(report, "required");
    set->prohibited = strcmp(text_at(report, "outcome"), "COUNTING IS PROHIBITED") == 0 ||
                      json_is_true(json_object_get(report, "prohibited"));
    set->damage = texts_at(report, "damage");
    set->left_out = texts_at(report, "runs_left_out");
    set->warnings = texts_at(report, "warnings");
    return number_at(report, "format") == REPORT_FORMAT;
}
