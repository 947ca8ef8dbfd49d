#include "host/tables/keys.h"

#include <string.h>

#include "host/base/text.h"
#include "host/base/typed.h"

/* Those that Linux's and Intel's tables use, and that have no bearing on a core's event here. */
static const char *const other_keys[] = {
    "AggregationMode",
    "CollectPEBSRecord",
    "CounterHTOff",
    "CounterType",
    "Data_LA",
    "DefaultMetricgroupName",
    "DefaultShowEvents",
    "EnAllCores",
    "EnAllSlices",
    "Errata",
    "EventidCode",
    "Experimental",
    "ExtSel",
    "FCMask",
    "Filter",
    "L1_Hit_Indication",
    "LegacyCacheCode",
    "LegacyConfigCode",
    "MetricConstraint",
    "MetricGroup",
    "MetricThreshold",
    "MetricgroupNoGroup",
    "NodeType",
    "Offcore",
    "PEBS",
    "PEBScounters",
    "PerPkg",
    "PortMask",
    "Precise",
    "RdWrMask",
    "RetirementLatencyMax",
    "RetirementLatencyMean",
    "RetirementLatencyMin",
    "SampleAfterValue",
    "ScaleUnit",
    "SliceId",
    "Speculative",
    "TakenAlone",
    "ThreadMask",
};

#define KNOWN_KEYS    (KEY_COUNT + COUNT_OF(other_keys))
#define SHORT_KEY_MAX 7 /* letters, of which only one may be wrong */

static const char *known_key(size_t index)
{
    return index < KEY_COUNT ? entry_key_name((enum entry_key)index)
                             : other_keys[index - KEY_COUNT];
}

/* The index of the known key that `key` is, or is a slip for; else KNOWN_KEYS. */
static size_t find_nearest(const char *key)
{
    size_t nearest = KNOWN_KEYS;
    size_t least = strlen(key) > SHORT_KEY_MAX ? 3 : 2;

    for (size_t index = 0; index < KNOWN_KEYS; index++)
        if (typed_same_word(key, known_key(index)))
            return index;
    for (size_t index = 0; index < KNOWN_KEYS; index++) {
        size_t distance = typed_distance(key, known_key(index));

        if (distance < least) {
            least = distance;
            nearest = index;
        }
    }
    return nearest;
}

struct key_guess keys_guess(const char *key, json_t *memo)
{
    if (!json_object_get(memo, key))
        json_object_set_new(memo, key, json_integer((json_int_t)find_nearest(key)));

    size_t nearest = (size_t)json_integer_value(json_object_get(memo, key));
    if (nearest == KNOWN_KEYS)
        return (struct key_guess){0};
    return (struct key_guess){known_key(nearest), !typed_same_word(key, known_key(nearest)),
                              nearest < KEY_BRIEF_DESCRIPTION || nearest == KEY_UNIT};
}

bool keys_refuse_slips(const struct table_document *document, struct error *error)
{
    json_t *memo = json_object();
    json_t *object, *value;
    const char *key;
    size_t index;
    bool sound = true;

    json_array_foreach (document->objects, index, object) {
        const struct entry place = {.file = document->path, .line = document->lines.items[index]};

        json_object_foreach (object, key, value) {
            struct key_guess guess = keys_guess(key, memo);

            if (sound && guess.slip && guess.matters)
                sound =
                    FAIL_AT(error, &place, "there is no key \"%s\"; is it %s?", key, guess.known);
        }
    }
    json_decref(memo);
    return sound;
}
