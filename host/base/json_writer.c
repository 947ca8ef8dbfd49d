#include "host/base/json_writer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define REAL_DIGITS 12
#define DUMP_FLAGS  (JSON_REAL_PRECISION(REAL_DIGITS) | JSON_ENSURE_ASCII | JSON_ENCODE_ANY)

/* Below this, a whole number has no more than REAL_DIGITS. */
#define PLAIN_REAL_LIMIT 1e12

static void append(struct json_writer *writer, const char *text, size_t length)
{
    if (writer->length + length >= writer->room) {
        writer->room = 2 * (writer->length + length + 1);
        writer->text = memory_resize(writer->text, writer->room);
    }
    *(char *)mempcpy(writer->text + writer->length, text, length) = '\0';
    writer->length += length;
}

static void begin_value(struct json_writer *writer, const char *key)
{
    if (writer->follows)
        append(writer, ", ", writer->embedded ? 1 : 2);
    writer->follows = true;
    if (!key)
        return;
    append(writer, "\"", 1);
    append(writer, key, strlen(key));
    append(writer, "\": ", writer->embedded ? 2 : 3);
}

void json_writer_clear(struct json_writer *writer)
{
    writer->length = 0;
    writer->follows = false;
    append(writer, "", 0);
}

void json_open(struct json_writer *writer, const char *key, char bracket)
{
    begin_value(writer, key);
    append(writer, &bracket, 1);
    writer->follows = false;
}

void json_close(struct json_writer *writer, char bracket)
{
    append(writer, &bracket, 1);
    writer->follows = true;
}

void json_put_written(struct json_writer *writer, const char *key, const char *json)
{
    begin_value(writer, key);
    append(writer, json, strlen(json));
}

void json_put_value(struct json_writer *writer, const char *key, json_t *value, size_t flags)
{
    char *text = json_dumps(value, DUMP_FLAGS | (writer->embedded ? JSON_COMPACT : flags));

    if (!text)
        memory_exhausted();
    begin_value(writer, key);
    for (char *rest = text; rest;) {
        const char *piece = strsep(&rest, writer->embedded ? "<" : "");

        append(writer, piece, strlen(piece));
        if (rest)
            append(writer, "\\u003c", strlen("\\u003c"));
    }
    free(text);
    json_decref(value);
}

static bool needs_no_escape(char character)
{
    return character >= ' ' && character <= '~' && character != '"' && character != '\\' &&
           character != '<';
}

void json_put_text(struct json_writer *writer, const char *key, const char *text)
{
    size_t length = 0;

    while (text && needs_no_escape(text[length]))
        length++;
    if (!text) {
        json_put_written(writer, key, "null");
    } else if (text[length]) {
        json_put_value(writer, key, json_text(text), 0);
    } else {
        begin_value(writer, key);
        append(writer, "\"", 1);
        append(writer, text, length);
        append(writer, "\"", 1);
    }
}

void json_put_texts(struct json_writer *writer, const char *key, text_list texts)
{
    json_open(writer, key, '[');
    FOR_EACH (text, texts)
        json_put_text(writer, NULL, *text);
    json_close(writer, ']');
}

/* Jansson, which reads reports back, refuses an integer that is too large for 63 bits. */
void json_put_count(struct json_writer *writer, const char *key, uint64_t count)
{
    char digits[sizeof("9223372036854775807")];
    char *first = digits + sizeof(digits);

    if (count > INT64_MAX) {
        json_put_value(writer, key, json_real((double)count), 0);
        return;
    }
    *--first = '\0';
    do
        *--first = (char)('0' + count % 10);
    while (count /= 10);
    json_put_written(writer, key, first);
}

void json_put_real(struct json_writer *writer, const char *key, double real)
{
    if (!isfinite(real)) {
        json_put_written(writer, key, "null");
    } else if (signbit(real) || real >= PLAIN_REAL_LIMIT || real != floor(real)) {
        json_put_value(writer, key, json_real(real), 0);
    } else {
        json_put_count(writer, key, (uint64_t)real);
        append(writer, ".0", 2);
    }
}

void json_put_flag(struct json_writer *writer, const char *key, bool flag)
{
    json_put_written(writer, key, flag ? "true" : "false");
}
