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

/* These cut what does not fit, and return `buffer`. */
char *format_text_list(char *buffer, size_t size, const char *format, va_list arguments)
    __attribute__((format(printf, 3, 0)));
char *format_text(char *buffer, size_t size, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
