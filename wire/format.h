/* The part of printf that the images use: %s %.*s %c %d %u %x, with l, ll, z and 0-padding. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Text in the making. What does not fit before `end` is cut, and it has no terminator. */
struct format_buffer {
    char *next;
    char *end;
    bool escapes; /* a byte that is not plain becomes %XX */
};

/* Whether a record may hold the byte as it is. */
bool format_is_plain(uint8_t byte);

void format_into(struct format_buffer *to, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

/*
 * "%s", "%c%s" and "%c%llu" at a fraction of the cost. `before` is a plain character, or for a
 * number 0, which is none.
 */
void format_string(struct format_buffer *to, const char *text);
void format_word(struct format_buffer *to, char before, const char *text);
void format_number(struct format_buffer *to, char before, uint64_t value);

/*
 * format_string() by whole words, for a long text whose printable bytes are all plain. It may read
 * the rest of the word that holds the text's end, and of the one at `to->next`.
 */
void format_plain(struct format_buffer *to, const char *text);

/* Writes a number where there is sure to be room for it. Returns its end. */
char *format_long_digits(char *next, uint64_t value);

static inline char *format_digits(char *next, uint64_t value)
{
    if (value >= 100)
        return format_long_digits(next, value);

    uint32_t units = (uint32_t)value;
    if (units >= 10) {
        uint32_t tens = units * 103 >> 10;

        *next++ = (char)('0' + tens);
        units -= 10 * tens;
    }
    *next = (char)('0' + units);
    return next + 1;
}

/* These cut what does not fit, and return `buffer`. */
char *format_text_list(char *buffer, size_t size, const char *format, va_list arguments)
    __attribute__((format(printf, 3, 0)));
char *format_text(char *buffer, size_t size, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
