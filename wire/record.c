#include "wire/record.h"

#include "wire/crc.h"
#include "wire/format.h"

#define CHECKSUM_DIGITS 8
#define MARKER_LENGTH   (sizeof(RECORD_MARKER) - 1)

static const char hex_digits[] = "0123456789abcdef";

#define BODY(writer) (&(writer)->line[MARKER_LENGTH])
#define END(writer)  (&(writer)->line[RECORD_MAX])

/* Labs' tools mangle quotes and backslashes. The rest belong to the framing. */
static bool is_plain(uint8_t byte)
{
    if (byte > '*')
        return byte <= '~' && byte != '@' && byte != '\\';
    return byte == ' ' || (byte > ' ' && byte != '"' && byte != '%' && byte != '\'' && byte != '*');
}

/* By a table, since this is much of what a run costs in a simulator. */
static char *skip_plain(char *text)
{
    static bool plain[UINT8_MAX + 1];

    if (!plain[' '])
        for (int byte = ' '; byte <= '~'; byte++)
            plain[byte] = is_plain((uint8_t)byte);
#pragma GCC unroll 8
    while (plain[(uint8_t)*text])
        text++;
    return text;
}

static void escape(struct record_writer *writer)
{
    *writer->next = '\0';
    for (char *odd = BODY(writer); (odd = skip_plain(odd)) + 2 < END(writer) && *odd; odd += 3) {
        uint8_t byte = (uint8_t)*odd;

        writer->next = writer->next + 2 < END(writer) ? writer->next + 2 : END(writer);
        for (char *to = writer->next - 1; to > odd + 2; to--)
            *to = to[-2];
        odd[0] = '%';
        odd[1] = hex_digits[byte / 16];
        odd[2] = hex_digits[byte % 16];
        *writer->next = '\0';
    }
}

void record_append(struct record_writer *writer, const char *format, va_list arguments)
{
    writer->next = format_into(writer->next, END(writer), format, arguments);
}

__attribute__((format(printf, 2, 3))) static void append(struct record_writer *writer,
                                                         const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    record_append(writer, format, arguments);
    va_end(arguments);
}

void record_begin(struct record_writer *writer)
{
    writer->next = writer->line;
    append(writer, RECORD_MARKER "%u %u ", writer->sequence++, writer->core);
}

static void send_line(const struct record_writer *writer, char *end)
{
    if (!writer->bare_newlines)
        *end++ = '\r';
    *end++ = '\n';
    writer->write(writer->line, (size_t)(end - writer->line));
}

void record_end(struct record_writer *writer)
{
    escape(writer);

    char *next = writer->next;
    uint32_t crc = crc_of(BODY(writer), (size_t)(next - BODY(writer)));

    *next++ = ' ';
    *next++ = '*';
#pragma GCC unroll 8
    for (uint32_t digit = 0; digit < CHECKSUM_DIGITS; digit++)
        *next++ = hex_digits[(crc >> 4 * (CHECKSUM_DIGITS - 1 - digit)) % 16];
    send_line(writer, next);
}

void record_newline(struct record_writer *writer)
{
    send_line(writer, writer->line);
}

/* Reads exactly `count` lower-case digits: a capital is a flipped bit. */
static bool parse_hex(const char *text, size_t count, uint32_t *value)
{
    for (*value = 0; count > 0; count--, text++) {
        uint32_t digit = 0;

        while (digit < 16 && hex_digits[digit] != *text)
            digit++;
        if (digit == 16)
            return false;
        *value = 16 * *value + digit;
    }
    return true;
}

/* Reads a number and the space after it. */
static bool parse_decimal(const char **text, uint32_t *value)
{
    const char *first = *text;

    for (*value = 0; **text >= '0' && **text <= '9' && *text - first < 9; ++*text)
        *value = 10 * *value + (uint32_t)(**text - '0');
    return *text > first && *(*text)++ == ' ';
}

static bool unescape(const char *text, const char *end, char *body)
{
    for (; text < end; text++) {
        uint32_t byte = (uint8_t)*text;

        if (byte == '%') {
            if (!parse_hex(text + 1, 2, &byte) || byte == 0)
                return false;
            text += 2;
        }
        *body++ = (char)byte;
    }
    *body = '\0';
    return true;
}

size_t record_parse(const char *text, size_t size, struct record *record)
{
    size_t star = MARKER_LENGTH;
    uint32_t checksum;

    size = size < RECORD_MAX ? size : RECORD_MAX;
    while (star < size && (is_plain((uint8_t)text[star]) || text[star] == '%'))
        star++;
    if (star == MARKER_LENGTH || star + 1 + CHECKSUM_DIGITS > size || text[star] != '*' ||
        text[star - 1] != ' ' || !parse_hex(text + star + 1, CHECKSUM_DIGITS, &checksum))
        return 0;

    const char *next = text + MARKER_LENGTH;
    const char *end = text + star - 1;
    bool intact = crc_of(next, (size_t)(end - next)) == checksum &&
                  parse_decimal(&next, &record->sequence) && parse_decimal(&next, &record->core) &&
                  unescape(next, end, record->body);
    return intact ? star + 1 + CHECKSUM_DIGITS : 0;
}
