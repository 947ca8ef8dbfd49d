#include "host/base/csv.h"

#include <string.h>

#include "host/base/text.h"
#include "host/base/typed.h"

/* From an opening quote to its closing one, or to the end of the text. */
static const char *closing_quote(const char *quote)
{
    while (*(quote = strchrnul(quote + 1, '"')) && quote[1] == '"')
        quote++;
    return quote;
}

static char *unquote(const char *quote, const char *close)
{
    char *cell = memory_allocate((size_t)(close - quote));

    for (char *end = cell; ++quote < close; quote += *quote == '"')
        *end++ = *quote;
    return cell;
}

/* Leaves the cursor at the separator or the line's end. Returns NULL, or what is wrong. */
static const char *take_cell(struct csv *csv, const char **cell)
{
    const char ends[] = {csv->separator, '\n', '\0'};
    const char *spaces = csv->separator == '\t' ? " \r" : " \r\t";
    const char *first = csv->next + strspn(csv->next, spaces);

    /* ="0x11" is how programs keep a spreadsheet from taking text for a number. */
    first += first[0] == '=' && first[1] == '"';
    if (*first != '"') {
        csv->next = first + strcspn(first, ends);
        *cell = csv->next == first ? "" : text_trim(text_copy(first, (size_t)(csv->next - first)));
        return NULL;
    }

    const char *close = closing_quote(first);
    if (!*close)
        return "a cell's opening quote is not closed";
    csv->next = close + 1 + strspn(close + 1, spaces);
    *cell = text_trim(unquote(first, close));
    return strchr(ends, *csv->next) ? NULL
                                    : "text follows a cell's closing quote; inside a quoted cell, "
                                      "write a quote twice";
}

static bool take_line(struct csv *csv, struct csv_row *row, struct error *error)
{
    const char *first = csv->next;
    size_t filled = 0;

    *row = (struct csv_row){.line = csv->lines_read + 1};
    do {
        const char *cell;
        const char *fault = take_cell(csv, &cell);

        if (fault)
            return FAIL(error, "%s:%zu: %s", csv->path, row->line, fault);
        if (csv->next - first > CSV_ROW_MAX)
            return FAIL(error, "%s:%zu: the row is longer than the limit of %d bytes", csv->path,
                        row->line, CSV_ROW_MAX);
        *LIST_ADD(row->cells) = cell;
        filled = *cell ? row->cells.count : filled;
    } while (*csv->next && *csv->next++ == csv->separator);

    row->cells.count = filled;
    csv->lines_read += typed_count_lines(first, csv->next);
    return true;
}

bool csv_take_row(struct csv *csv, struct csv_row *row, struct error *error)
{
    const char nothing[] = {csv->separator, ' ', '\r', '\n', '\0'};

    do {
        /* A sheet that was formatted to its last row is saved with a million empty ones. */
        const char *end = memrchr(csv->next, '\n', strspn(csv->next, nothing));

        if (end) {
            csv->lines_read += typed_count_lines(csv->next, end + 1);
            csv->next = end + 1;
        }
        if (!take_line(csv, row, error))
            return false;
    } while (!row->cells.count && *csv->next);
    return true;
}
