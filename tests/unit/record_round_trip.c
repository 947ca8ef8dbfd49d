/* A random record is sent, parsed, compared, and then damaged. */
#include <string.h>

#include "host/base/text.h"
#include "tests/unit/round_trips.h"
#include "wire/record.h"

#define NUMBER_BITS 29 /* a record's numbers have up to nine digits */
#define FRAME_MAX   sizeof(RECORD_MARKER "123456789 123456789  *01234567")

static char *sent;

static void capture(const char *text, size_t length)
{
    sent = text_copy(text, length);
}

__attribute__((format(printf, 2, 3))) static void send(struct record_writer *writer,
                                                       const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    record_begin(writer);
    format_into(&writer->text, format, arguments);
    record_end(writer);
    va_end(arguments);
}

static size_t escaped_length(const char *text)
{
    size_t length = 0;

    for (; *text; text++)
        length += *text < ' ' || *text > '~' || strchr("\"%'*@\\", *text) ? 3 : 1;
    return length;
}

static const char *damage(struct dice *dice, size_t length)
{
    size_t marker = strlen(RECORD_MARKER);
    size_t place = marker + dice_below(dice, (uint32_t)(length - marker));
    struct record record;

    HOLDS(record_parse(sent, place, &record) == 0);
    ((uint8_t *)sent)[place] ^= (uint8_t)(1 + dice_below(dice, UINT8_MAX));
    HOLDS(record_parse(sent, length, &record) == 0);
    return NULL;
}

const char *record_round_trip(struct dice *dice)
{
    struct record_writer writer = {.write = capture, .bare_newlines = dice_below(dice, 2)};
    uint32_t sequence = writer.sequence = (uint32_t)dice_number(dice, NUMBER_BITS);
    const char *body = dice_text(dice, RECORD_MAX / 2);
    struct record record;

    writer.core = (uint32_t)dice_number(dice, NUMBER_BITS);
    send(&writer, "%s", body);

    size_t length = record_parse(sent, strlen(sent), &record);
    if (!length) {
        HOLDS(escaped_length(body) + FRAME_MAX > RECORD_MAX);
        return NULL;
    }
    HOLDS(strcmp(sent + length, writer.bare_newlines ? "\n" : "\r\n") == 0);
    HOLDS(record.sequence == sequence && record.core == writer.core);
    HOLDS(strcmp(record.body, body) == 0);
    HOLDS(!strpbrk(sent + 1, "\"'@\\"));
    return damage(dice, length);
}
