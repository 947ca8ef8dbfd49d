/* Writes JSON as text, for what is too large to build from Jansson's objects first. */
#pragma once

#include <stdint.h>

#include "host/base/json.h"

/* All zeros is an empty one that puts a space after each comma and colon. */
struct json_writer {
    char *text; /* ASCII, which survives whatever saves it; valid until the next call */
    size_t length;
    size_t room;
    bool embedded; /* without spaces, and with no < that could end an HTML element */
    bool follows;  /* the next value needs a comma before it */
};

/* Starts again, and keeps the memory. */
void json_writer_clear(struct json_writer *writer);

/* `key` is NULL outside an object. `bracket` is one of { [ ] }. */
void json_open(struct json_writer *writer, const char *key, char bracket);
void json_close(struct json_writer *writer, char bracket);

/* `json` is a whole value, such as "null". */
void json_put_written(struct json_writer *writer, const char *key, const char *json);

/* NULL is written as null, and so is a real that is not finite. */
void json_put_text(struct json_writer *writer, const char *key, const char *text);
void json_put_texts(struct json_writer *writer, const char *key, text_list texts);
void json_put_count(struct json_writer *writer, const char *key, uint64_t count);
void json_put_real(struct json_writer *writer, const char *key, double real);
void json_put_flag(struct json_writer *writer, const char *key, bool flag);

/* Takes one of Jansson's values, with more of its flags, and releases it. */
void json_put_value(struct json_writer *writer, const char *key, json_t *value, size_t flags);
