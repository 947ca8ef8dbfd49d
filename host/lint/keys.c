/* Keys that no reader knows, and what only this one reads. */
#include <string.h>

#include "host/base/text.h"
#include "host/base/typed.h"
#include "host/lint/linter.h"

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

static bool bears_on_results(size_t known)
{
    return known < KEY_BRIEF_DESCRIPTION || known == KEY_UNIT;
}

/* Vendors' files and sheets have many keys of their own, and never go to perf as they are. */
static void check_key(struct linter *linter, const struct entry *place, const char *key,
                      size_t nearest, bool for_perf)
{
    if (nearest == KNOWN_KEYS) {
        if (for_perf)
            linter_add(linter, LINT_WARNING, "unknown-key", place, "the key \"%s\" is ignored",
                       key);
    } else if (!typed_same_word(key, known_key(nearest))) {
        if (for_perf || bears_on_results(nearest))
            linter_add(linter, bears_on_results(nearest) ? LINT_ERROR : LINT_WARNING,
                       "misspelt-key", place, "the key \"%s\" is ignored; is it %s?", key,
                       known_key(nearest));
    } else if (for_perf && strcmp(key, known_key(nearest)) != 0) {
        linter_add(linter, LINT_WARNING, "not-for-perf", place,
                   "perf reads the key \"%s\" only as %s", key, known_key(nearest));
    }
}

void lint_keys(struct linter *linter, const struct table_document *document)
{
    bool for_perf = document->format == DOCUMENT_PERF;
    json_t *nearest_of = json_object();
    json_t *object, *value;
    const char *key;
    size_t index;

    if (for_perf && document->loose_line)
        linter_add(linter, LINT_WARNING, "not-for-perf",
                   &(struct entry){.file = document->path, .line = document->loose_line},
                   "perf refuses comments and trailing commas");
    json_array_foreach (document->objects, index, object) {
        const struct entry place = {.file = document->path, .line = document->lines.items[index]};

        json_object_foreach (object, key, value) {
            if (!json_object_get(nearest_of, key))
                json_object_set_new(nearest_of, key, json_integer((json_int_t)find_nearest(key)));
            check_key(linter, &place, key,
                      (size_t)json_integer_value(json_object_get(nearest_of, key)), for_perf);
        }
    }
    json_decref(nearest_of);
}
