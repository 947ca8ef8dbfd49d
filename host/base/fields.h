/*
 * Reads the keys of one JSON object of our own formats. Letter case, spaces, _ and - in a key do
 * not matter, and a key whose value is null is absent.
 */
#pragma once

#include "host/base/json.h"
#include "host/base/memory.h"

/* The first mistake stays in `error`, and later calls do nothing, so check only once. */
struct fields {
    json_t *object;
    const char *place; /* for messages, such as "errata.json: entry 2" */
    struct error *error;
};

/* `known` lists the keys that may appear, with spaces between. `error` must hold no message. */
struct fields fields_open(json_t *object, const char *place, const char *known,
                          struct error *error);
void fields_refuse(const struct fields *fields, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* A string, trimmed, or a number as text. NULL if the key is absent. */
const char *fields_text(const struct fields *fields, const char *key);
const char *fields_required(const struct fields *fields, const char *key);

/* A list of such values, or a single one. */
text_list fields_texts(const struct fields *fields, const char *key);

bool fields_flag(const struct fields *fields, const char *key);

/* The value if it is there and of that type, or NULL. */
json_t *fields_value(const struct fields *fields, const char *key, json_type type);

/* The fields of an object that may have any keys. */
struct fields fields_inner(const struct fields *fields, const char *key);
