#include "host/diff/snapshot.h"

#include <string.h>

#include "host/base/text.h"
#include "host/report/report.h"

static struct snapshot_entry entry_of_result(const struct result *result)
{
    struct snapshot_entry entry = {
        .id = result->id,
        .event = result->event,
        .verdict = result->verdict,
        .strength = result->strength ? strength_name(result->strength) : "",
        .reason = result->reason,
        .choices = text_join(result->choices, ", "),
    };

    FOR_EACH (observation, result->observations)
        if (!observation->held)
            facts_set(&entry.broken, observation->what, observation->measured);
    FOR_EACH (measurement, result->measurements)
        *LIST_ADD(entry.rates) = (struct snapshot_rate){measurement->kernel, measurement->per_pass};
    return entry;
}

struct snapshot snapshot_of_report(const struct report *report)
{
    struct snapshot snapshot = {.facts = report->log->facts,
                                .damage = report->damage,
                                .nothing_judged = report->status == EXIT_NOTHING_JUDGED};

    FOR_EACH (result, report->results)
        *LIST_ADD(snapshot.entries) = entry_of_result(result);
    return snapshot;
}

/* A copy, or "" for anything but a string. */
static const char *text_of(const json_t *value)
{
    return json_is_string(value) ? text_format("%s", json_string_value(value)) : "";
}

static const char *text_at(const json_t *object, const char *key)
{
    return text_of(json_object_get(object, key));
}

static text_list texts_at(const json_t *object, const char *key)
{
    text_list texts = {0};
    json_t *item;
    size_t index;

    json_array_foreach (json_object_get(object, key), index, item)
        *LIST_ADD(texts) = text_of(item);
    return texts;
}

static bool entry_of_json(const json_t *result, struct snapshot_entry *entry)
{
    const char *event = text_at(result, "event");
    const char *verdict = text_at(result, "verdict");
    json_t *item;
    size_t index;

    *entry = (struct snapshot_entry){.id = text_at(result, "id"),
                                     .event = *event ? event : NULL,
                                     .strength = text_at(result, "strength"),
                                     .reason = text_at(result, "reason"),
                                     .choices = text_join(texts_at(result, "choices"), ", ")};
    while (entry->verdict < VERDICT_COUNT && strcmp(verdict, verdict_name(entry->verdict)) != 0)
        entry->verdict++;
    json_array_foreach (json_object_get(result, "observations"), index, item)
        if (json_is_false(json_object_get(item, "held")))
            facts_set(&entry->broken, text_at(item, *event ? "kernel" : "what"),
                      text_at(item, "measured"));
    json_array_foreach (json_object_get(result, "measurements"), index, item)
        *LIST_ADD(entry->rates) = (struct snapshot_rate){
            text_at(item, "kernel"), json_number_value(json_object_get(item, "per_pass"))};
    return *entry->id && entry->verdict < VERDICT_COUNT;
}

bool snapshot_of_json(json_t *root, struct snapshot *snapshot)
{
    json_t *results = json_object_get(root, "results");
    const char *name;
    json_t *item;
    size_t index;

    *snapshot = (struct snapshot){
        .damage = texts_at(root, "damage"),
        .warnings = texts_at(root, "warnings"),
        .nothing_judged =
            json_integer_value(json_object_get(root, "status")) == EXIT_NOTHING_JUDGED,
    };
    json_object_foreach (json_object_get(root, "facts"), name, item)
        *LIST_ADD(snapshot->facts) = (struct fact){text_format("%s", name), text_of(item)};
    json_array_foreach (results, index, item)
        if (!entry_of_json(item, LIST_ADD(snapshot->entries)))
            return false;
    return json_is_array(results) &&
           json_integer_value(json_object_get(root, "format")) == REPORT_FORMAT;
}
