#include "host/tables/entry.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "host/base/json.h"
#include "host/base/text.h"

/* Above this, a real may not be the whole number that was written. */
#define EXACT_REAL_MAX 0x1p53

enum number_form {
    NO_NUMBER,
    DECIMAL,
    HEXADECIMAL,
};

static const struct {
    const char *name;
    enum number_form number; /* the text that a JSON number stands for */
} keys[KEY_COUNT] = {
    [KEY_EVENT_NAME] = {"EventName", NO_NUMBER},
    [KEY_ARCH_STD_EVENT] = {"ArchStdEvent", NO_NUMBER},
    [KEY_EVENT_CODE] = {"EventCode", HEXADECIMAL},
    [KEY_CONFIG_CODE] = {"ConfigCode", HEXADECIMAL},
    [KEY_SBI_EVENT] = {"SbiEvent", HEXADECIMAL},
    [KEY_UMASK] = {"UMask", HEXADECIMAL},
    [KEY_UMASK_EXT] = {"UMaskExt", HEXADECIMAL},
    [KEY_COUNTER_MASK] = {"CounterMask", DECIMAL},
    [KEY_INVERT] = {"Invert", DECIMAL},
    [KEY_EDGE_DETECT] = {"EdgeDetect", DECIMAL},
    [KEY_ANY_THREAD] = {"AnyThread", DECIMAL},
    [KEY_EQUAL] = {"Equal", DECIMAL},
    [KEY_MSR_INDEX] = {"MSRIndex", HEXADECIMAL},
    [KEY_MSR_VALUE] = {"MSRValue", HEXADECIMAL},
    [KEY_COUNTER] = {"Counter", DECIMAL},
    [KEY_COUNTS] = {"Counts", DECIMAL},
    [KEY_BRIEF_DESCRIPTION] = {"BriefDescription", NO_NUMBER},
    [KEY_PUBLIC_DESCRIPTION] = {"PublicDescription", NO_NUMBER},
    [KEY_UNIT] = {"Unit", NO_NUMBER},
    [KEY_METRIC_NAME] = {"MetricName", NO_NUMBER},
    [KEY_METRIC_EXPR] = {"MetricExpr", NO_NUMBER},
};

const char *entry_key_name(enum entry_key key)
{
    return keys[key].name;
}

/* "event_name" and "Event Name" both spell EventName. */
static bool spells(const char *written, const char *name)
{
    for (; *written; written++)
        if (!strchr(" \t_-", *written) &&
            tolower((unsigned char)*written) != tolower((unsigned char)*name++))
            return false;
    return *name == '\0';
}

static enum entry_key find_key(const char *written)
{
    enum entry_key key = 0;

    while (key < KEY_COUNT && !spells(written, keys[key].name))
        key++;
    return key;
}

/* Ignoring one of these would judge the event by another expectation than its author's. */
static bool looks_like_counts(const char *written)
{
    static const char *const names[] = {"Count", "AtLeast", "AtMost", "Follows"};

    for (size_t index = 0; index < COUNT_OF(names); index++)
        if (spells(written, names[index]))
            return true;
    return false;
}

static bool whole_number(const json_t *value, uint64_t *number)
{
    double real = json_number_value(value);

    if (!json_is_number(value) || real < 0 || real != floor(real) ||
        (json_is_real(value) && real > EXACT_REAL_MAX))
        return false;
    *number = json_is_integer(value) ? (uint64_t)json_integer_value(value) : (uint64_t)real;
    return true;
}

static bool read_value(struct entry *entry, enum entry_key key, const json_t *value,
                       struct error *error)
{
    enum number_form form = keys[key].number;
    uint64_t number;

    if (json_is_string(value)) {
        const char *text = text_trim(json_string_value(value));
        entry->values[key] = *text ? text : NULL;
    } else if (form != NO_NUMBER && whole_number(value, &number)) {
        entry->values[key] = text_format(form == DECIMAL ? "%" PRIu64 : "0x%" PRIx64, number);
    } else if (!json_is_null(value)) {
        return FAIL_AT(error, entry, "%s must be a string%s", keys[key].name,
                       form == NO_NUMBER ? "" : " or a whole number that is not negative");
    }
    return true;
}

static bool read_entry(struct entry *entry, json_t *object, struct error *error)
{
    const char *written;
    json_t *value;

    if (!json_is_object(object))
        return FAIL_AT(error, entry, "an entry must be an object, in { }");

    json_object_foreach (object, written, value) {
        enum entry_key key = find_key(written);

        if (key == KEY_COUNT && looks_like_counts(written))
            return FAIL_AT(error, entry, "a table states its expectation with Counts, not %s",
                           written);
        if (key == KEY_COUNT)
            continue;
        if (entry->values[key])
            return FAIL_AT(error, entry, "%s is given twice", keys[key].name);
        if (!read_value(entry, key, value, error))
            return false;
    }
    return true;
}

static bool read_file(const char *file, entry_list *entries, struct error *error)
{
    json_t *root;

    if (!json_file_load(file, &root, error))
        return false;

    bool array = json_is_array(root);
    bool good = true;
    for (size_t position = 0; good && position < (array ? json_array_size(root) : 1); position++) {
        struct entry *entry = LIST_ADD(*entries);

        *entry = (struct entry){.file = file, .position = position};
        good = read_entry(entry, array ? json_array_get(root, position) : root, error);
    }
    json_decref(root);
    return good;
}

bool entries_read(text_list files, entry_list *entries, struct error *error)
{
    FOR_EACH (file, files) {
        bool names_metric_groups = strcasecmp(basename(*file), "metricgroups.json") == 0;

        if (!names_metric_groups && !read_file(*file, entries, error))
            return false;
    }
    return true;
}
