/* Printing is half of what a run costs in a simulator, so each byte is handled only once. */
#include "wire/format.h"

#define DIGITS_MAX 20
#define STRIDE     16

#define INLINE __attribute__((always_inline)) inline

static const char hex_digits[] = "0123456789abcdef";

/* Labs' tools mangle quotes and backslashes, and `%`, `*` and `@` belong to a record's framing. */
static const bool plain[UINT8_MAX + 1] = {
    [' ' ... '!'] = true, ['#' ... '$'] = true, ['&'] = true,         ['(' ... ')'] = true,
    ['+' ... '?'] = true, ['A' ... '['] = true, [']' ... '~'] = true,
};

bool format_is_plain(uint8_t byte)
{
    return plain[byte];
}

static INLINE void put_raw(struct format_buffer *to, char character)
{
    if (to->next != to->end)
        *to->next++ = character;
}

static INLINE void put_character(struct format_buffer *to, char character)
{
    uint8_t byte = (uint8_t)character;

    if (plain[byte] || !to->escapes) {
        put_raw(to, character);
    } else {
        put_raw(to, '%');
        put_raw(to, hex_digits[byte / 16]);
        put_raw(to, hex_digits[byte % 16]);
    }
}

static INLINE size_t copy_stride(char *to, const char *text)
{
#pragma GCC unroll 16
    for (size_t index = 0; index < STRIDE; index++) {
        char character = text[index];

        if (!plain[(uint8_t)character])
            return index;
        to[index] = character;
    }
    return STRIDE;
}

/* Copies plain text while there is ample room. Returns the rest. */
static INLINE const char *put_plain(struct format_buffer *to, const char *text)
{
    for (size_t length = STRIDE; length == STRIDE && to->end - to->next >= STRIDE;) {
        length = copy_stride(to->next, text);
        to->next += length;
        text += length;
    }
    return text;
}

static INLINE void put_string(struct format_buffer *to, const char *text)
{
    while (*(text = put_plain(to, text)))
        put_character(to, *text++);
}

/* Small cores divide slowly, and 64 bits very slowly. */
static INLINE void put_decimal(struct format_buffer *to, uint32_t value)
{
    char lower[DIGITS_MAX];
    char *last = lower;

    while (value >= 10) {
        uint32_t tenth = (uint32_t)((value * UINT64_C(0xcccccccd)) >> 35);

        *last++ = (char)('0' + value - 10 * tenth);
        value = tenth;
    }
    put_raw(to, (char)('0' + value));
    while (last != lower)
        put_raw(to, *--last);
}

/* Any number, in base 10 or 16. */
static char *put_digits(char *next, const char *end, uint64_t value, bool hexadecimal, size_t width)
{
    char digits[DIGITS_MAX];
    size_t count = 0;

    do {
        digits[count++] = hex_digits[hexadecimal ? value % 16 : value % 10];
        value = hexadecimal ? value / 16 : value / 10;
    } while (value);
    for (; width > count && next != end; width--)
        *next++ = '0';
    while (count && next != end)
        *next++ = digits[--count];
    return next;
}

static INLINE void put_number(struct format_buffer *to, uint64_t value, bool hexadecimal,
                              size_t width)
{
    if (hexadecimal || width || value > UINT32_MAX)
        to->next = put_digits(to->next, to->end, value, hexadecimal, width);
    else
        put_decimal(to, (uint32_t)value);
}

void format_number(struct format_buffer *buffer, char before, uint64_t value)
{
    struct format_buffer to = *buffer;

    put_raw(&to, before);
    put_number(&to, value, false, 0);
    buffer->next = to.next;
}

static INLINE uint64_t take_unsigned(va_list *arguments, uint32_t longs)
{
    if (longs > 1)
        return (uint64_t)va_arg(*arguments, unsigned long long);
    return longs ? (uint64_t)va_arg(*arguments, unsigned long)
                 : (uint32_t)va_arg(*arguments, unsigned int);
}

/* Prints its sign, and returns its size. */
static INLINE uint64_t put_sign(struct format_buffer *to, uint64_t bits, uint32_t longs)
{
    int64_t value = longs > 1 ? (int64_t)bits : longs ? (long)bits : (int)bits;

    if (value < 0)
        put_raw(to, '-');
    return value < 0 ? -(uint64_t)value : (uint64_t)value;
}

/* `format` points just past the percent sign. Returns what follows the conversion. */
static INLINE const char *convert(struct format_buffer *to, const char *format, va_list *arguments)
{
    size_t width = 0;
    uint32_t longs = 0;

    for (;;) {
        char letter = *format++;

        if (letter == 's') {
            put_string(to, va_arg(*arguments, const char *));
        } else if (letter == 'u' || letter == 'x' || letter == 'd') {
            uint64_t value = take_unsigned(arguments, longs);

            put_number(to, letter == 'd' ? put_sign(to, value, longs) : value, letter == 'x',
                       width);
        } else if (letter == 'l' || letter == 'z') {
            longs++;
            continue;
        } else if (letter >= '0' && letter <= '9') {
            width = 10 * width + (size_t)(letter - '0');
            continue;
        } else if (letter == '.') {
            int limit = va_arg(*arguments, int);

            for (const char *text = va_arg(*arguments, const char *); limit-- && *text; text++)
                put_character(to, *text);
            format += 2;
        } else {
            put_character(to, (char)(letter == 'c' ? va_arg(*arguments, int) : letter));
        }
        return format;
    }
}

void format_into(struct format_buffer *buffer, const char *format, va_list arguments)
{
    struct format_buffer to = *buffer; /* which no store of a character can change */
    va_list rest;

    va_copy(rest, arguments);
    while (*(format = put_plain(&to, format))) {
        if (*format == '%')
            format = convert(&to, format + 1, &rest);
        else
            put_character(&to, *format++);
    }
    va_end(rest);
    buffer->next = to.next;
}

char *format_text_list(char *buffer, size_t size, const char *format, va_list arguments)
{
    struct format_buffer to = {buffer, buffer + size - 1, false};

    format_into(&to, format, arguments);
    *to.next = '\0';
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
