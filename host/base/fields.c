#include "host/base/fields.h"

#include <string.h>

#include "host/base/text.h"
#include "host/base/typed.h"

#define INNER_KEYS_MAX 256

void fields_refuse(const struct fields *fields, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    if (!fields->error->message)
        error_format(fields->error, "%s: %s", fields->place, text_format_list(format, arguments));
    va_end(arguments);
}

static json_t *find(const struct fields *fields, const char *wanted)
{
    const char *key;
    json_t *value;
    json_t *found = NULL;

    json_object_foreach (fields->object, key, value) {
        if (!typed_same_word(key, wanted) || json_is_null(value))
            continue;
        if (found)
            fields_refuse(fields, "%s is given twice", wanted);
        found = value;
    }
    return found;
}

struct fields fields_open(json_t *object, const char *place, const char *known, struct error *error)
{
    struct fields fields = {object, place, error};
    text_list names = text_split(known, " ");
    const char *key;
    json_t *value;

    if (!json_is_object(object))
        fields_refuse(&fields, "an object in braces was expected");
    json_object_foreach (object, key, value) {
        bool listed = false;

        FOR_EACH (name, names)
            listed |= typed_same_word(*name, key);
        if (!listed)
            fields_refuse(&fields, "unknown key \"%s\"; the keys are %s", key,
                          text_join(names, ", "));
    }
    return fields;
}

static const char *as_text(const struct fields *fields, const char *key, json_t *value)
{
    if (json_is_string(value))
        return text_trim(json_string_value(value));
    if (json_is_integer(value))
        return text_format("%" JSON_INTEGER_FORMAT, json_integer_value(value));

    /* The versions 1.10 and 1.1 are the same JSON number. */
    fields_refuse(fields, "%s must be a string in quotes, or a whole number", key);
    return "";
}

const char *fields_text(const struct fields *fields, const char *key)
{
    json_t *value = find(fields, key);

    return value ? as_text(fields, key, value) : NULL;
}

const char *fields_required(const struct fields *fields, const char *key)
{
    const char *text = fields_text(fields, key);

    if (!text || !*text)
        fields_refuse(fields, "%s is missing", key);
    return text ? text : "";
}

text_list fields_texts(const struct fields *fields, const char *key)
{
    text_list texts = {0};
    json_t *value = find(fields, key);
    json_t *item;
    size_t index;

    if (value && !json_is_array(value))
        *LIST_ADD(texts) = as_text(fields, key, value);
    json_array_foreach (value, index, item)
        *LIST_ADD(texts) = as_text(fields, key, item);
    return texts;
}

bool fields_flag(const struct fields *fields, const char *key)
{
    json_t *value = find(fields, key);
    const char *text = json_is_string(value) ? text_trim(json_string_value(value)) : "";
    bool yes = json_is_true(value) || strcasecmp(text, "true") == 0;

    if (value && !yes && !json_is_false(value) && strcasecmp(text, "false") != 0)
        fields_refuse(fields, "%s must be true or false", key);
    return yes;
}

json_t *fields_value(const struct fields *fields, const char *key, json_type type)
{
    json_t *value = find(fields, key);

    if (!value || json_typeof(value) == type)
        return value;
    fields_refuse(fields, "%s must be %s", key,
                  type == JSON_ARRAY ? "a list in brackets" : "an object in braces");
    return NULL;
}

struct fields fields_inner(const struct fields *fields, const char *key)
{
    struct fields inner = {fields_value(fields, key, JSON_OBJECT),
                           text_format("%s: %s", fields->place, key), fields->error};
    const char *name;
    json_t *value;

    if (json_object_size(inner.object) > INNER_KEYS_MAX) {
        fields_refuse(&inner, "more than the limit of %d keys", INNER_KEYS_MAX);
        inner.object = NULL;
    }
    json_object_foreach (inner.object, name, value)
        if (json_is_null(value))
            fields_refuse(&inner, "%s has no value", name);
    return inner;
}
