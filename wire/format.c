/* Printing is half of what a run costs in a simulator, so each byte is handled only once. */
#include "wire/format.h"

#define DIGITS_MAX   20
#define SMALL_DIGITS 9
#define SMALL_MAX    999999999
#define STRIDE       16

#define INLINE __attribute__((always_inline)) inline

/* For a rare path, whose registers the common one would otherwise save and restore. */
#define APART __attribute__((noinline))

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

static void put_raw(struct format_buffer *to, char character)
{
    if (to->next != to->end)
        *to->next++ = character;
}

static APART void put_character(struct format_buffer *to, char character)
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

/* Copies plain text while there is ample room. Returns the rest. */
static INLINE const char *put_plain(struct format_buffer *to, const char *text)
{
    char *next = to->next;

    for (const char *end = to->end; end - next >= STRIDE; next += STRIDE, text += STRIDE) {
#pragma GCC unroll 16
        for (size_t index = 0; index < STRIDE; index++) {
            char character = text[index];

            if (__builtin_expect(!plain[(uint8_t)character], false)) {
                to->next = next + index;
                return text + index;
            }
            next[index] = character;
        }
    }
    to->next = next;
    return text;
}

static APART void put_characters(struct format_buffer *to, const char *text, size_t limit)
{
    char *next = to->next;

    for (const char *end = to->end; limit && next != end && plain[(uint8_t)*text]; limit--)
        *next++ = *text++;
    to->next = next;
    for (; limit && *text; limit--)
        put_character(to, *text++);
}

void format_string(struct format_buffer *to, const char *text)
{
    text = put_plain(to, text);
    if (*text)
        put_characters(to, text, SIZE_MAX);
}

typedef uintptr_t __attribute__((may_alias)) word;

#define IN_EACH_BYTE(value) (UINTPTR_MAX / UINT8_MAX * (value))
#define WORD_BITS           (8 * sizeof(word))

/* Copies aligned words of printable text, for a little-endian core. Returns the rest. */
static INLINE const char *put_words(struct format_buffer *to, const char *text)
{
    size_t skew = (uintptr_t)to->next % sizeof(word);
    size_t shift = 8 * skew;
    word *next = (word *)(void *)(to->next - skew);
    const word *from = (const word *)(const void *)text;
    const word *end = from + (size_t)(to->end - to->next) / sizeof(word) - 1;
    uintptr_t carry = *next & (((uintptr_t)1 << shift) - 1);

#pragma GCC unroll 4
    for (; from != end; from++) {
        uintptr_t bytes = *from;

        if (((bytes - IN_EACH_BYTE(' ')) | bytes) & IN_EACH_BYTE(0x80))
            break;
        *next++ = carry | bytes << shift;
        carry = bytes >> 1 >> (WORD_BITS - 1 - shift);
    }
    *next = carry;
    to->next = (char *)next + skew;
    return (const char *)from;
}

void format_plain(struct format_buffer *to, const char *text)
{
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && !defined(IMAGE_IS_SMALL)
    if (to->end - to->next >= STRIDE) {
        char *next = to->next;

        while ((uintptr_t)text % sizeof(word) && plain[(uint8_t)*text])
            *next++ = *text++;
        to->next = next;
        if ((uintptr_t)text % sizeof(word) == 0)
            text = put_words(to, text);
    }
#endif
    format_string(to, text);
}

void format_word(struct format_buffer *to, char before, const char *text)
{
    put_raw(to, before);
    format_string(to, text);
}

/* Any number, in base 10 or 16. */
static APART void put_digits(struct format_buffer *to, uint64_t value, bool hexadecimal,
                             size_t width)
{
    char digits[DIGITS_MAX + 1];
    char *first = &digits[DIGITS_MAX];

    *first = '\0';
    for (; hexadecimal && value >= 16; value /= 16)
        *--first = hex_digits[value % 16];
    for (; !hexadecimal && value >= 10; value /= 10)
        *--first = hex_digits[value % 10];
    *--first = hex_digits[value];
    for (; width > (size_t)(&digits[DIGITS_MAX] - first); width--)
        put_raw(to, '0');
    format_string(to, first);
}

/* Small cores divide slowly, and 64 bits very slowly. */
static INLINE char *put_small(char *next, uint32_t value)
{
    for (uint32_t power = 10; power <= value; power *= 10)
        next++;

    char *digit = next;
    while (value >= 10) {
        uint32_t tenth = (uint32_t)((value * UINT64_C(0xcccccccd)) >> 35);

        *digit-- = (char)('0' + value - 10 * tenth);
        value = tenth;
    }
    *digit = (char)('0' + value);
    return next + 1;
}

char *format_long_digits(char *next, uint64_t value)
{
    if (value <= SMALL_MAX)
        return put_small(next, (uint32_t)value);

    struct format_buffer to = {next, next + DIGITS_MAX, false};
    put_digits(&to, value, false, 0);
    return to.next;
}

void format_number(struct format_buffer *to, char before, uint64_t value)
{
    char *next = to->next;

    if (__builtin_expect(value <= SMALL_MAX && to->end - next > SMALL_DIGITS, true)) {
        *next = before;
        to->next = put_small(next + (before != 0), (uint32_t)value);
    } else {
        if (before)
            put_raw(to, before);
        put_digits(to, value, false, 0);
    }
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
            format_string(to, va_arg(*arguments, const char *));
        } else if (letter == 'u' || letter == 'x' || letter == 'd') {
            uint64_t value = take_unsigned(arguments, longs);

            if (letter == 'd')
                value = put_sign(to, value, longs);
            if (letter == 'x' || width)
                put_digits(to, value, letter == 'x', width);
            else
                format_number(to, 0, value);
        } else if (letter == 'l' || letter == 'z') {
            longs++;
            continue;
        } else if (letter >= '0' && letter <= '9') {
            width = 10 * width + (size_t)(letter - '0');
            continue;
        } else if (letter == '.') {
            int limit = va_arg(*arguments, int);

            put_characters(to, va_arg(*arguments, const char *), (size_t)limit);
            format += 2;
        } else {
            put_character(to, (char)(letter == 'c' ? va_arg(*arguments, int) : letter));
        }
        return format;
    }
}

void format_into(struct format_buffer *to, const char *format, va_list arguments)
{
    va_list rest;

    va_copy(rest, arguments);
    while (*format && *(format = put_plain(to, format))) {
        if (*format == '%')
            format = convert(to, format + 1, &rest);
        else
            put_character(to, *format++);
    }
    va_end(rest);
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
