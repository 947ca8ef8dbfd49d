#include "host/base/facts.h"

#include <string.h>

#include "host/base/text.h"
#include "wire/glob.h"

#define VERSION_PARTS 4

struct version {
    uint64_t parts[VERSION_PARTS];
};

struct range {
    struct version first;
    struct version end;
    bool half_open; /* `end` itself lies outside */
};

const char *facts_get(fact_list facts, const char *name)
{
    FOR_EACH (fact, facts)
        if (strcasecmp(fact->name, name) == 0)
            return fact->value;
    return NULL;
}

void facts_set(fact_list *facts, const char *name, const char *value)
{
    FOR_EACH (fact, *facts) {
        if (strcasecmp(fact->name, name) == 0) {
            fact->value = value;
            return;
        }
    }
    *LIST_ADD(*facts) = (struct fact){name, value};
}

void facts_remove(fact_list *facts, const char *name)
{
    size_t kept = 0;

    FOR_EACH (fact, *facts)
        if (strcasecmp(fact->name, name) != 0)
            facts->items[kept++] = *fact;
    facts->count = kept;
}

void facts_read(fact_list *facts, const struct fields *fields)
{
    const char *key;
    json_t *value;

    json_object_foreach (fields->object, key, value) {
        if (!*key || strchr(key, ' '))
            fields_refuse(fields, "\"%s\" is not one word", key);
        facts_set(facts, text_trim(key), fields_text(fields, key));
    }
}

/* It runs for each erratum of each failure, so it leaves nothing behind. */
static bool parse_version(const char *text, struct version *version)
{
    char *copy = text_trim(text);
    size_t count = 0;
    bool sound = true;

    *version = (struct version){0};
    for (char *rest = copy, *part; sound && (part = strsep(&rest, "."));)
        if (*part)
            sound = count < VERSION_PARTS && text_to_number(part, &version->parts[count++]);
    memory_free(copy);
    return sound && count > 0;
}

static int compare_versions(struct version left, struct version right)
{
    for (size_t index = 0; index < VERSION_PARTS; index++)
        if (left.parts[index] != right.parts[index])
            return left.parts[index] < right.parts[index] ? -1 : 1;
    return 0;
}

static bool range_holds(const struct range *range, struct version version)
{
    int against_end = compare_versions(version, range->end);

    return compare_versions(version, range->first) >= 0 &&
           (range->half_open ? against_end < 0 : against_end <= 0);
}

/* A single number is a range too, so that 0x08 fits 0x8. An empty range is refused. */
static bool parse_range(const char *text, struct range *range)
{
    const char *dots = strstr(text, "..");

    *range = (struct range){.half_open = dots && dots[2] == '<'};
    if (!dots)
        return parse_version(text, &range->first) && parse_version(text, &range->end);

    const char *end = dots + strlen(range->half_open ? "..<" : "..");
    memset(&range->end, UINT8_MAX, sizeof(range->end));
    return (dots == text || parse_version(text_copy(text, (size_t)(dots - text)), &range->first)) &&
           (!*end || parse_version(end, &range->end)) && range_holds(range, range->first);
}

bool facts_value_fits(const char *condition, const char *value)
{
    struct range range;
    struct version version;

    if (parse_range(condition, &range))
        return parse_version(value, &version) && range_holds(&range, version);
    return glob_matches(condition, value);
}

/* Whether a range's ends are numbers or versions, in order. Any glob is sound. */
static bool is_sound(const char *condition)
{
    return !strstr(condition, "..") || parse_range(condition, &(struct range){0});
}

condition_list facts_read_conditions(const struct fields *fields, const char *key)
{
    struct fields inner = fields_inner(fields, key);
    condition_list conditions = {0};
    const char *name;
    json_t *value;

    json_object_foreach (inner.object, name, value) {
        struct condition condition = {text_trim(name), fields_texts(&inner, name)};

        FOR_EACH (text, condition.values)
            if (!is_sound(*text))
                fields_refuse(
                    &inner,
                    "\"%s\" is not a range FIRST..LAST or FIRST..<FIXED of numbers or versions",
                    *text);
        *LIST_ADD(conditions) = condition;
    }
    return conditions;
}

bool facts_meet(fact_list facts, condition_list conditions)
{
    FOR_EACH (condition, conditions) {
        const char *value = facts_get(facts, condition->fact);
        bool met = false;

        FOR_EACH (wanted, condition->values)
            met |= value ? facts_value_fits(*wanted, value) : strcasecmp(*wanted, "unknown") == 0;
        if (!met)
            return false;
    }
    return true;
}
