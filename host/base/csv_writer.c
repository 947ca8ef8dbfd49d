#include "host/base/csv_writer.h"

#include <string.h>

#include "host/base/text.h"

#define DIGITS "0123456789"

static bool has_only(const char *text, const char *characters)
{
    return !text[strspn(text, characters)];
}

static bool is_plain_number(const char *text)
{
    const char *digits = text + (*text == '-');
    const char *end = digits + strspn(digits, DIGITS);

    return end > digits && (!*end || (*end == '.' && end[1] && has_only(end + 1, DIGITS)));
}

/* Such as =A1, -x, 1.10, 007, 1E5, 50%, 2024-03 and TRUE. Quotes around them change nothing. */
static bool needs_apostrophe(const char *text)
{
    const char *first = text + strspn(text, " ");

    return (*first && strchr("=+-@'", *first)) ||
           (strpbrk(text, DIGITS) && has_only(text, DIGITS " .,:/+-%$()eE") && *first != 'e' &&
            *first != 'E') ||
           strcasecmp(first, "true") == 0 || strcasecmp(first, "false") == 0;
}

static const char *quoted(const char *text)
{
    char *cell = memory_allocate(2 * strlen(text) + 3);
    char *end = stpcpy(cell, "\"");

    for (; *text; text++)
        end = *text == '"' ? stpcpy(end, "\"\"") : mempcpy(end, text, 1);
    *end = '"';
    return cell;
}

const char *csv_text(const char *text)
{
    const char *cell = text_printable(text ?: "");

    if (needs_apostrophe(cell))
        cell = text_format("'%s", cell);

    /* Some spreadsheets also split at a semicolon or a space. */
    return strpbrk(cell, ",\"; ") ? quoted(cell) : cell;
}

const char *csv_value(const char *text)
{
    return text && is_plain_number(text) ? text : csv_text(text);
}

void csv_print_row(FILE *out, text_list cells)
{
    FOR_EACH (cell, cells) {
        if (cell != cells.items)
            fputc(',', out);
        fputs(*cell, out);
    }
    fputc('\n', out);
}
