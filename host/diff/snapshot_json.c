/* Reads a JSON report one result at a time: as Jansson's objects, the whole is ten times its size.
 */
#include <ctype.h>
#include <string.h>

#include "host/base/text.h"
#include "host/base/typed.h"
#include "host/diff/snapshot.h"
#include "host/report/report.h"

struct place {
    const char *next;
    const char *end;
};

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
            snapshot_add_broken(entry, text_at(item, *event ? "kernel" : "what"),
                                text_at(item, "measured"));
    json_array_foreach (json_object_get(result, "measurements"), index, item)
        *LIST_ADD(entry->rates) = (struct snapshot_rate){
            text_at(item, "kernel"), json_number_value(json_object_get(item, "per_pass"))};
    return *entry->id && entry->verdict < VERDICT_COUNT;
}

static bool take_sign(struct place *place, char sign)
{
    while (place->next < place->end && isspace((uint8_t)*place->next))
        place->next++;
    if (place->next == place->end || *place->next != sign)
        return false;
    place->next++;
    return true;
}

/* The caller owns the value, which is NULL if there is none. */
static json_t *take_value(struct place *place)
{
    json_error_t cause;
    json_t *value = json_loadb(place->next, (size_t)(place->end - place->next),
                               JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &cause);

    place->next += cause.position > 0 ? cause.position : 0;
    return value;
}

static bool take_results(struct place *place, struct snapshot *snapshot)
{
    if (!take_sign(place, '['))
        return false;
    if (take_sign(place, ']'))
        return true;
    do {
        json_t *result = take_value(place);
        bool sound = entry_of_json(result, LIST_ADD(snapshot->entries));

        json_decref(result);
        if (!sound)
            return false;
    } while (take_sign(place, ','));
    return take_sign(place, ']');
}

/* Leaves in `head` each key but the results, and a null for those. */
static bool take_report(struct place *place, json_t *head, struct snapshot *snapshot)
{
    if (!take_sign(place, '{'))
        return false;
    do {
        json_t *key = take_value(place);
        const char *name = text_of(key);
        bool results = strcmp(name, "results") == 0;

        json_decref(key);
        if (!take_sign(place, ':') || (results && !take_results(place, snapshot)) ||
            json_object_set_new(head, name, results ? json_null() : take_value(place)) != 0)
            return false;
    } while (take_sign(place, ','));
    return take_sign(place, '}') && !take_sign(place, '{') && json_object_get(head, "results") &&
           json_number_value(json_object_get(head, "format")) == REPORT_FORMAT;
}

bool snapshot_of_json(const char *text, size_t size, struct snapshot *snapshot, size_t *line)
{
    struct place place = {text, text + size};
    json_t *head = json_object();
    const char *name;
    json_t *value;

    *snapshot = (struct snapshot){0};

    bool sound = take_report(&place, head, snapshot);
    snapshot->damage = texts_at(head, "damage");
    snapshot->warnings = texts_at(head, "warnings");
    snapshot->nothing_judged =
        json_number_value(json_object_get(head, "status")) == EXIT_NOTHING_JUDGED;
    json_object_foreach (json_object_get(head, "facts"), name, value)
        *LIST_ADD(snapshot->facts) = (struct fact){text_format("%s", name), text_of(value)};
    json_decref(head);
    *line = 1 + typed_count_lines(text, place.next);
    return sound;
}
