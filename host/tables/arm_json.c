#include "host/tables/arm_json.h"

#include <string.h>

#include "host/base/text.h"
#include "wire/glob.h"

/* The key cpuid holds MIDR_EL1's implementer above its part number. */
#define PART_NUMBERS      0x1000
#define MIDR_PART         UINT64_C(0x10)
#define MIDR_IMPLEMENTER  UINT64_C(0x1000000)
#define IMPLEMENTER_ARM   0x41
#define MIDR_ARCHITECTURE UINT64_C(0xf0000)

static const char *text_of(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

/*
 * A table's name selects its expectations. Only Arm's own cores from Armv8 on all use the
 * recommended numbers from 0x40.
 */
static const char *family_of(const json_t *root, uint64_t midr)
{
    const char *architecture = text_of(root, "architecture") ?: "";

    if (midr && midr / MIDR_IMPLEMENTER != IMPLEMENTER_ARM)
        return "";
    if (glob_matches("armv8*", architecture) || glob_matches("armv9*", architecture))
        return "arm/";
    return glob_matches("armv7*", architecture) ? "armv7/" : "";
}

bool arm_json_open(const json_t *root, const json_t *events, struct table_document *document)
{
    const json_t *first = json_array_get(events, 0);
    uint64_t cpuid;

    if (!json_object_get(first, "code") && !json_object_get(first, "name") &&
        !text_of(root, "pmu_architecture"))
        return false;

    document->format = DOCUMENT_ARM;
    if (text_of(root, "cpuid") || text_of(root, "pmu_architecture"))
        document->arch = "arm64";
    if (text_to_number(text_of(root, "cpuid") ?: "", &cpuid))
        document->midr = cpuid / PART_NUMBERS * MIDR_IMPLEMENTER + MIDR_ARCHITECTURE +
                         cpuid % PART_NUMBERS * MIDR_PART;
    document->family = family_of(root, document->midr);
    return true;
}

static void copy_key(json_t *to, const char *key, const json_t *from, const char *old_key)
{
    json_t *value = json_object_get(from, old_key);

    if (value)
        json_object_set(to, key, value);
}

json_t *arm_json_event(json_t *event)
{
    const json_t *code = json_object_get(event, "code");

    if (!json_is_object(event))
        return json_incref(event);
    if (!code)
        return NULL;

    /* Keys that a user has added, such as Counts, stay. */
    json_t *object = json_copy(event);
    if (json_is_integer(code))
        json_object_set_new(object, "EventName",
                            json_sprintf("EVENT_0x%llx", json_integer_value(code)));
    copy_key(object, "EventName", event, "name");
    copy_key(object, "EventCode", event, "code");
    copy_key(object, "BriefDescription", event, "description");
    return object;
}
