#include "host/tables/sheet.h"

#include <string.h>

#include "host/base/csv.h"
#include "host/base/text.h"
#include "host/tables/sheet_column.h"
#include "host/tables/tables.h"

#define SEPARATORS     ",;\t|"
#define TITLE_ROWS_MAX 100

struct sheet {
    struct csv csv;
    struct csv_row header;
    LIST(struct sheet_column) columns;
};

static const struct sheet_column *column_for(const struct sheet *sheet, enum entry_key key)
{
    FOR_EACH (column, sheet->columns)
        if (column->key == key)
            return column;
    return NULL;
}

/* Takes `row` as the header, and says whether it can be one. */
static bool try_header(struct sheet *sheet, struct csv_row row)
{
    bool spelt[KEY_COUNT + 1] = {0};

    *sheet = (struct sheet){.csv = sheet->csv, .header = row};
    FOR_EACH (cell, row.cells) {
        struct sheet_column column = sheet_column_of(*cell);

        spelt[column.key] |= !column.guessed;
        *LIST_ADD(sheet->columns) = column;
    }
    FOR_EACH (column, sheet->columns)
        if (column->guessed && spelt[column->key])
            column->key = KEY_COUNT;
    return column_for(sheet, KEY_ARCH_STD_EVENT) ||
           (column_for(sheet, KEY_EVENT_NAME) &&
            (column_for(sheet, KEY_EVENT_CODE) || column_for(sheet, KEY_CONFIG_CODE) ||
             column_for(sheet, KEY_COUNTER)));
}

static bool seek_header(struct sheet *sheet, struct error *error)
{
    struct csv_row row;

    for (size_t rows = 0; rows <= TITLE_ROWS_MAX; rows++) {
        if (!csv_take_row(&sheet->csv, &row, error))
            return false;
        if (try_header(sheet, row))
            return true;
    }
    return FAIL(error, "%s:1: no row heads one column EventName and another EventCode",
                sheet->csv.path);
}

/* The separator is the one that splits a row into headings. */
static bool find_header(const char *path, const char *text, struct sheet *sheet,
                        struct error *error)
{
    size_t furthest = 0;

    for (const char *separator = SEPARATORS; *separator; separator++) {
        struct error cause;

        *sheet = (struct sheet){.csv = {.path = path, .next = text, .separator = *separator}};
        if (seek_header(sheet, &cause))
            return true;
        if (*separator == SEPARATORS[0] || sheet->csv.lines_read > furthest) {
            furthest = sheet->csv.lines_read;
            *error = cause;
        }
    }
    return false;
}

static bool check_header(const struct sheet *sheet, struct error *error)
{
    FOR_EACH (column, sheet->columns) {
        const struct sheet_column *first = column_for(sheet, column->key);

        if (column->key != KEY_COUNT && first != column)
            return FAIL(error, "%s:%zu: the columns \"%s\" and \"%s\" both mean %s; rename one",
                        sheet->csv.path, sheet->header.line, first->heading, column->heading,
                        entry_key_name(column->key));
    }
    return true;
}

/* A comment, the header again, or the one cell of a section's title or a footnote. */
static bool is_remark(const struct sheet *sheet, struct csv_row row)
{
    size_t last = row.cells.count - 1;
    size_t filled = 0;
    bool header = row.cells.count == sheet->header.cells.count;

    for (size_t index = 0; index <= last; index++) {
        filled += *row.cells.items[index] != '\0';
        header = header && strcmp(row.cells.items[index], sheet->header.cells.items[index]) == 0;
    }
    if (header || (row.cells.items[0][0] == '#' && !sheet_cell_is_error(row.cells.items[0]) &&
                   (filled == 1 || sheet->columns.items[0].key != KEY_COUNT)))
        return true;

    enum entry_key key = last < sheet->columns.count ? sheet->columns.items[last].key : KEY_COUNT;
    const char *cell = row.cells.items[last];
    return filled == 1 && !strstr(cell, "0x") &&
           (key == KEY_COUNT || (key != KEY_ARCH_STD_EVENT && strchr(cell, ' ')));
}

/* Returns NULL, or what is wrong with the row. */
static const char *read_row(const struct sheet *sheet, struct csv_row row, json_t *object)
{
    if (row.cells.count > sheet->columns.count)
        return text_format("the row has %zu cells and the header %zu; a cell that holds the "
                           "separator needs quotes around it",
                           row.cells.count, sheet->columns.count);

    for (size_t index = 0; index < row.cells.count; index++) {
        const struct sheet_column *column = &sheet->columns.items[index];
        const char *cell = row.cells.items[index];
        const char *fault = *cell ? sheet_column_read(column, &cell) : NULL;
        const char *key = column->key == KEY_COUNT ? column->heading : entry_key_name(column->key);

        if (fault)
            return text_format("%s \"%s\": %s", column->heading, cell, fault);

        /* Only a description can sensibly hold bytes that are not UTF-8, and it decides nothing. */
        if (*cell)
            json_object_set_new(object, key,
                                json_string(cell) ?: json_string(text_printable(cell)));
    }
    return NULL;
}

bool sheet_read(const char *text, struct table_document *document, struct error *error)
{
    struct sheet sheet;
    struct csv_row row;
    struct error cause;

    document->format = DOCUMENT_SHEET;
    if (!find_header(document->path, text, &sheet, &cause))
        return FAIL(error, "%s", cause.message);
    if (!check_header(&sheet, error))
        return false;

    for (size_t rows = 0; csv_take_row(&sheet.csv, &row, error); rows++) {
        if (!row.cells.count)
            return true;
        if (rows == TABLE_EVENTS_MAX)
            return FAIL(error, "%s:%zu: more than the limit of %d rows", document->path, row.line,
                        TABLE_EVENTS_MAX);
        if (is_remark(&sheet, row))
            continue;

        json_t *object = json_object();
        document_add(document, object, row.line);

        const char *fault = read_row(&sheet, row, object);
        if (fault)
            return FAIL(error, "%s:%zu: %s", document->path, row.line, fault);
    }
    return false;
}
