#include "host/base/facts.h"

#include <string.h>

#include "host/base/text.h"
#include "wire/glob.h"

#define VERSION_PARTS 4

struct version {
    uint64_t parts[VERSION_PARTS];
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

static bool parse_version(const char *text, struct version *version)
{
    text_list parts = text_split(text_trim(text), ".");

    *version = (struct version){0};
    for (size_t index = 0; index < parts.count; index++)
        if (index == VERSION_PARTS || !text_to_number(parts.items[index], &version->parts[index]))
            return false;
    return parts.count > 0;
}

static bool in_order(struct version first, struct version second)
{
    for (size_t index = 0; index < VERSION_PARTS; index++)
        if (first.parts[index] != second.parts[index])
            return first.parts[index] < second.parts[index];
    return true;
}

/* A single number is a range too, so that 0x08 fits 0x8. */
static bool parse_range(const char *text, struct version *first, struct version *last)
{
    const char *dots = strstr(text, "..");

    if (!dots)
        return parse_version(text, first) && parse_version(text, last);
    *first = (struct version){0};
    memset(last, UINT8_MAX, sizeof(*last));
    return (dots == text || parse_version(text_copy(text, (size_t)(dots - text)), first)) &&
           (!dots[2] || parse_version(dots + 2, last)) && in_order(*first, *last);
}

bool facts_value_fits(const char *condition, const char *value)
{
    struct version first;
    struct version last;
    struct version version;

    if (parse_range(condition, &first, &last))
        return parse_version(value, &version) && in_order(first, version) &&
               in_order(version, last);
    return glob_matches(condition, value);
}

/* Whether a range's ends are numbers or versions, in order. Any glob is sound. */
static bool is_sound(const char *condition)
{
    struct version first;
    struct version last;

    return !strstr(condition, "..") || parse_range(condition, &first, &last);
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
                fields_refuse(&inner, "\"%s\" is not a range FIRST..LAST of numbers or versions",
                              *text);
        *LIST_ADD(conditions) = condition;
    }
    return conditions;
}

/* Reports call the evidence "unknown" where the log does not give it. */
static bool fits_absence(const char *fact, const char *wanted)
{
    return strcasecmp(fact, "evidence") == 0 && strcasecmp(wanted, "unknown") == 0;
}

bool facts_meet(fact_list facts, condition_list conditions)
{
    FOR_EACH (condition, conditions) {
        const char *value = facts_get(facts, condition->fact);
        bool met = false;

        FOR_EACH (wanted, condition->values)
            met |=
                value ? facts_value_fits(*wanted, value) : fits_absence(condition->fact, *wanted);
        if (!met)
            return false;
    }
    return true;
}
