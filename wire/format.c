#include "wire/format.h"

#include <stdbool.h>
#include <stdint.h>

#define DIGITS_MAX 20

static char *put_string(char *next, const char *end, const char *text)
{
#pragma GCC unroll 8
    for (size_t room = (size_t)(end - next); room; room--) {
        char character = *text++;

        if (!character)
            break;
        *next++ = character;
    }
    return next;
}

static char *put_number(char *next, const char *end, uint64_t value, bool hexadecimal, size_t width)
{
    char digits[DIGITS_MAX + 1];
    char *last = &digits[DIGITS_MAX];
    char *first = last;

    /* Small cores divide slowly, and 64 bits very slowly. */
    for (; hexadecimal && value; value /= 16)
        *--first = "0123456789abcdef"[value % 16];
    for (; value > UINT32_MAX; value /= 10)
        *--first = (char)('0' + value % 10);
    for (uint32_t rest = (uint32_t)value; rest;) {
        uint32_t tenth = (uint32_t)((rest * UINT64_C(0xcccccccd)) >> 35);
        *--first = (char)('0' + rest - 10 * tenth);
        rest = tenth;
    }
    while (first > digits && (first == last || (size_t)(last - first) < width))
        *--first = '0';
    *last = '\0';
    return put_string(next, end, first);
}

static uint64_t take_unsigned(va_list *arguments, uint32_t longs)
{
    if (longs > 1)
        return (uint64_t)va_arg(*arguments, unsigned long long);
    return longs ? (uint64_t)va_arg(*arguments, unsigned long)
                 : (uint32_t)va_arg(*arguments, unsigned int);
}

static char *put_signed(char *next, const char *end, uint64_t bits, uint32_t longs)
{
    int64_t value = longs > 1 ? (int64_t)bits : longs ? (long)bits : (int)bits;

    next = put_string(next, end, value < 0 ? "-" : "");
    return put_number(next, end, value < 0 ? -(uint64_t)value : (uint64_t)value, false, 0);
}

/* `*cursor` points just past the percent sign, and is moved past the conversion. */
static char *convert(char *next, const char *end, const char **cursor, va_list *arguments)
{
    const char *format = *cursor;
    size_t width = 0;
    uint32_t longs = 0;

    for (; *format >= '0' && *format <= '9'; format++)
        width = 10 * width + (size_t)(*format - '0');
    if (*format == '.') {
        size_t limit = (size_t)va_arg(*arguments, int);

        end = limit < (size_t)(end - next) ? next + limit : end;
        format += 2;
    }
    for (; *format == 'l' || *format == 'z'; format++)
        longs++;
    *cursor = format + 1;

    if (*format == 's')
        return put_string(next, end, va_arg(*arguments, const char *));
    if (*format == 'u' || *format == 'x')
        return put_number(next, end, take_unsigned(arguments, longs), *format == 'x', width);
    if (*format == 'd')
        return put_signed(next, end, take_unsigned(arguments, longs), longs);
    *next = (char)(*format == 'c' ? va_arg(*arguments, int) : *format);
    return next + 1;
}

char *format_into(char *next, const char *end, const char *format, va_list arguments)
{
    va_list rest;

    va_copy(rest, arguments);
    for (char character; (character = *format++) && next != end;) {
        if (character != '%') {
            *next++ = character;
        } else if (*format == 's') { /* the commonest by far */
            next = put_string(next, end, va_arg(rest, const char *));
            format++;
        } else {
            next = convert(next, end, &format, &rest);
        }
    }
    va_end(rest);
    return next;
}

char *format_text_list(char *buffer, size_t size, const char *format, va_list arguments)
{
    *format_into(buffer, buffer + size - 1, format, arguments) = '\0';
    return buffer;
}

char *format_text(char *buffer, size_t size, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    format_text_list(buffer, size, format, arguments);
    va_end(arguments);
    return buffer;
}
