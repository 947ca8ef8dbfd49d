#include "host/tables/sheet_column.h"

#include <inttypes.h>
#include <string.h>

#include "host/base/text.h"
#include "host/base/typed.h"
#include "wire/glob.h"

#define HEX_DIGITS "0123456789abcdefABCDEF"

static const struct {
    const char *heading;
    enum entry_key key;
} synonyms[] = {
    {"Name", KEY_EVENT_NAME},     {"Event", KEY_EVENT_NAME},
    {"Mnemonic", KEY_EVENT_NAME}, {"Event mnemonic", KEY_EVENT_NAME},
    {"Code", KEY_EVENT_CODE},     {"Event number", KEY_EVENT_CODE},
    {"Event ID", KEY_EVENT_CODE}, {"Event select", KEY_EVENT_CODE},
    {"Unit mask", KEY_UMASK},     {"CMask", KEY_COUNTER_MASK},
    {"Inv", KEY_INVERT},          {"Edge", KEY_EDGE_DETECT},
    {"Counters", KEY_COUNTER},    {"Description", KEY_BRIEF_DESCRIPTION},
};

struct sheet_column sheet_column_of(const char *heading)
{
    const char *remark = heading + strcspn(heading, "([");
    const char *words = text_trim(text_copy(heading, (size_t)(remark - heading)));
    struct sheet_column column = {.heading = words, .key = entry_find_key(words)};

    column.base = strcasestr(remark, "hex")   ? SHEET_HEXADECIMAL
                  : strcasestr(remark, "dec") ? SHEET_DECIMAL
                                              : SHEET_UNSAID;
    for (size_t index = 0; index < COUNT_OF(synonyms); index++) {
        if (typed_same_word(words, synonyms[index].heading)) {
            column.key = synonyms[index].key;
            column.guessed = true;
        }
    }
    return column;
}

bool sheet_cell_is_error(const char *cell)
{
    return cell[0] == '#' && !strchr(cell, ' ') &&
           (strchr("!?", cell[strlen(cell) - 1]) || strcmp(cell, "#N/A") == 0);
}

static bool is_hexadecimal(const char *text, size_t length)
{
    return length > 0 && strspn(text, HEX_DIGITS) == length;
}

/* The digits of a manual's 1Ah or of Verilog's 16'h1a; else NULL. */
static const char *marked_digits(const char *cell)
{
    const char *after_width = cell + strspn(cell, "0123456789");
    size_t length = strlen(cell);

    if (strncasecmp(after_width, "'h", 2) == 0)
        return text_join(text_split(after_width + 2, "_"), "");
    return strchr("hH", cell[length - 1]) && is_hexadecimal(cell, length - 1)
               ? text_copy(cell, length - 1)
               : NULL;
}

static const char *read_code(const struct sheet_column *column, const char **cell)
{
    const char *digits = marked_digits(*cell);
    bool bare = is_hexadecimal(*cell, strlen(*cell));
    uint64_t number;
    bool decimal = bare && text_to_number(*cell, &number);

    if (glob_matches("*e+*", *cell))
        return "the spreadsheet has taken it for a number: write it with 0x";
    if (digits || (bare && column->base == SHEET_HEXADECIMAL))
        *cell = text_format("0x%s", digits ?: *cell);
    else if (decimal && column->base == SHEET_DECIMAL)
        *cell = text_format("0x%" PRIx64, number);
    else if (decimal && number > 9)
        return text_format("that could be hexadecimal or decimal: write 0x%s, or head the column "
                           "\"%s (hex)\" or \"%s (decimal)\"",
                           *cell, column->heading, column->heading);
    return NULL;
}

const char *sheet_column_read(const struct sheet_column *column, const char **cell)
{
    if (column->key == KEY_COUNT)
        return NULL;
    if (sheet_cell_is_error(*cell))
        return "a formula has failed";

    /* An apostrophe in front marks a cell as text, and some programs save it. */
    *cell += **cell == '\'' && (*cell)[1] && !strchr(*cell + 1, '\'') && (*cell)[1] != 'h';
    if (column->key == KEY_UNIT && !entry_unit_is_core(*cell))
        return "a Unit other than cpu is a PMU outside the core: remove the row, or rename the "
               "column if it means something else";
    if (column->base == SHEET_HEXADECIMAL && column->key == KEY_COUNTER)
        return "list the counters' numbers, as in \"3,4,5\", not a mask";
    if (entry_key_is_hexadecimal(column->key) ||
        (column->base == SHEET_HEXADECIMAL && column->key == KEY_COUNTER_MASK))
        return read_code(column, cell);
    return NULL;
}
