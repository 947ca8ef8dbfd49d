#include "host/base/text.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

/* A text that fits is formatted only once. */
#define USUAL_TEXT_SIZE 512

char *text_format_list(const char *format, va_list arguments)
{
    char usual[USUAL_TEXT_SIZE];
    va_list again;

    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(usual, sizeof(usual), format, again) + 1;
    va_end(again);
    if (size && size <= sizeof(usual))
        return text_copy(usual, size - 1);

    char *text = memory_allocate(size);
    vsnprintf(text, size, format, arguments);
    return text;
}

char *text_format(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    char *text = text_format_list(format, arguments);
    va_end(arguments);
    return text;
}

char *text_copy(const char *text, size_t length)
{
    return memcpy(memory_allocate(length + 1), text, length);
}

char *text_trim(const char *text)
{
    while (isspace((unsigned char)*text))
        text++;

    size_t length = strlen(text);
    while (length > 0 && isspace((unsigned char)text[length - 1]))
        length--;
    return text_copy(text, length);
}

text_list text_split(const char *text, const char *separators)
{
    text_list pieces = {0};

    for (text += strspn(text, separators); *text; text += strspn(text, separators)) {
        size_t length = strcspn(text, separators);
        *LIST_ADD(pieces) = text_copy(text, length);
        text += length;
    }
    return pieces;
}

char *text_join(text_list pieces, const char *separator)
{
    size_t size = 1;
    FOR_EACH (piece, pieces)
        size += strlen(*piece) + strlen(separator);

    char *text = memory_allocate(size);
    char *end = text;
    FOR_EACH (piece, pieces)
        end = stpcpy(piece == pieces.items ? end : stpcpy(end, separator), *piece);
    return text;
}

const char *text_join_some(text_list pieces, size_t limit)
{
    if (pieces.count <= limit)
        return text_join(pieces, ", ");
    return text_format("%s and %zu more", text_join((text_list){pieces.items, limit}, ", "),
                       pieces.count - limit);
}

bool text_listed(text_list texts, const char *text)
{
    FOR_EACH (other, texts)
        if (strcmp(*other, text) == 0)
            return true;
    return false;
}

void text_add_once(text_list *texts, const char *text)
{
    if (!text_listed(*texts, text))
        *LIST_ADD(*texts) = text;
}

bool text_to_number(const char *text, uint64_t *number)
{
    bool hexadecimal = text[0] == '0' && (text[1] == 'x' || text[1] == 'X');
    char *end;

    if (!isdigit((unsigned char)text[0]))
        return false;
    errno = 0;
    *number = strtoull(text, &end, hexadecimal ? 16 : 10);
    return errno == 0 && *end == '\0';
}

bool text_to_range(const char *text, bool (*read)(const char *text, uint64_t *number),
                   uint64_t *first, uint64_t *last)
{
    size_t length = strcspn(text, "-.");
    size_t joint = text[length] == '-' ? 1 : strncmp(text + length, "..", 2) == 0 ? 2 : 0;

    return read(text_copy(text, length), first) &&
           read(joint ? text + length + joint : text, last) && *first <= *last;
}

bool text_to_size(const char *text, uint64_t *size)
{
    static const char *const units[][3] = {
        {"", "B", "B"}, {"K", "KB", "KiB"}, {"M", "MB", "MiB"}, {"G", "GB", "GiB"}};
    size_t digits = strncasecmp(text, "0x", 2) == 0 ? strlen(text) : strspn(text, "0123456789");
    uint64_t factor = 1;

    for (size_t unit = 0; unit < COUNT_OF(units); unit++, factor *= 1024)
        for (size_t form = 0; form < COUNT_OF(units[unit]); form++)
            if (strcasecmp(text + digits, units[unit][form]) == 0)
                return text_to_number(text_copy(text, digits), size) &&
                       !__builtin_mul_overflow(*size, factor, size);
    return false;
}

char *text_of_size(uint64_t size)
{
    const uint64_t step = 1024;

    if (size >= step * step)
        return text_format("%" PRIu64 " MiB", size / step / step);
    return size >= step ? text_format("%" PRIu64 " KiB", size / step)
                        : text_format("%" PRIu64 " bytes", size);
}

char *text_printable(const char *text)
{
    size_t left = strlen(text);
    size_t plain = 0;

    while (text[plain] >= ' ' && text[plain] <= '~')
        plain++;
    if (plain == left)
        return text_copy(text, left);

    char *copy = memory_allocate(4 * left + 1);
    for (char *end = copy; left > 0;) {
        wchar_t character;
        size_t length = mbrtowc(&character, text, left, &(mbstate_t){0});

        if (length <= left && iswprint((wint_t)character)) {
            end = mempcpy(end, text, length);
        } else {
            end += sprintf(end, "\\x%02x", (unsigned char)*text);
            length = 1;
        }
        text += length;
        left -= length;
    }
    return copy;
}

const char *text_shell_word(const char *text)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789_-+=/.,:@%";
    if (text[0] && text[strspn(text, plain)] == '\0')
        return text;

    char *word = memory_allocate(4 * strlen(text) + 3);
    char *end = stpcpy(word, "'");
    for (; *text; text++)
        end = *text == '\'' ? stpcpy(end, "'\\''") : mempcpy(end, text, 1);
    *end = '\'';
    return word;
}
