#include "host/tables/mapfile.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "host/base/file.h"
#include "host/base/text.h"
#include "host/tables/x86_cores.h"
#include "wire/pattern.h"

#define MAPFILE_LIMIT MEBIBYTE

/* Where the fields of MIDR_EL1 lie in an id written as 0x and 16 digits. */
#define VARIANT_DIGIT  12
#define REVISION_DIGIT 17

enum column {
    COLUMN_ID,
    COLUMN_VERSION,
    COLUMN_TABLE,
    COLUMN_TYPE,
    COLUMN_COUNT,
};

/* A row serves its own variant and revision, and all later ones. */
static const char *midr_pattern(uint64_t midr)
{
    static const char digits[] = "0123456789abcdef";
    const char *id = text_format("0x%016" PRIx64, midr);
    const char *head = text_copy(id, VARIANT_DIGIT);
    const char *part = text_copy(id + VARIANT_DIGIT + 1, REVISION_DIGIT - VARIANT_DIGIT - 1);
    const char *variants = strchr(digits, id[VARIANT_DIGIT]);
    const char *revisions = strchr(digits, id[REVISION_DIGIT]);

    if (variants == digits && revisions == digits)
        return text_format("%s.%s.", head, part);

    const char *later = variants[1] ? text_format("|[%s]%s.", variants + 1, part) : "";
    return text_format("%s(%c%s[%s]%s)", head, variants[0], part, revisions, later);
}

/* Returns NULL, or what is wrong with the id. */
static const char *read_id(const char *id, const char *arch, const char **pattern)
{
    char *lower = text_copy(id, strlen(id));
    uint64_t midr;

    if (strcmp(arch, "x86") == 0)
        return x86_read_id(id, pattern);
    for (char *next = lower; *next; next++)
        *next = (char)tolower((unsigned char)*next);

    if (strcmp(arch, "arm64") != 0) {
        *pattern = lower;
        return strchr(id, '-') || strchr(id, '.')
                   ? pattern_check(lower)
                   : "a riscv id is MVENDORID-MARCHID-MIMPID, like 0x602-0x3-0x0";
    }
    if (strncmp(lower, "0x", 2) != 0 || !text_to_number(lower, &midr))
        return "an arm64 id is the value of MIDR_EL1, like 0x00000000410fd030";
    *pattern = midr_pattern(midr);
    return NULL;
}

/* Spreadsheets add quotes, and some write semicolons. No cell has a use for either. */
static text_list split_cells(const char *line)
{
    text_list pieces = text_split(line, ",;\"");
    text_list cells = {0};

    FOR_EACH (piece, pieces) {
        const char *cell = text_trim(*piece);
        if (*cell)
            *LIST_ADD(cells) = cell;
    }
    return cells;
}

/* Returns NULL, or what is wrong with the row. */
static const char *add_row(text_list cells, const char *folder, const char **arch,
                           mapfile_rows *rows)
{
    if (cells.count != COLUMN_COUNT)
        return text_format("a row has 4 columns (id, version, folder, type), not %zu", cells.count);

    const char *id = cells.items[COLUMN_ID];
    const char *type = cells.items[COLUMN_TYPE];
    if (strcasecmp(type, "uncore") == 0)
        return NULL;
    if (strcasecmp(type, "core") != 0)
        return text_format("the type must be core or uncore, not \"%s\"", type);

    if (!*arch)
        *arch = x86_is_id(id) ? "x86" : strchr(id, '-') ? "riscv" : "arm64";

    struct mapfile_row *row = LIST_ADD(*rows);
    const char *fault = read_id(id, *arch, &row->pattern);
    if (fault)
        return text_format("id \"%s\": %s", id, fault);

    row->table = text_join(text_split(cells.items[COLUMN_TABLE], "/\\"), "/");
    if (file_list(text_format("%s/%s", folder, row->table), ".json").count == 0)
        return text_format("there are no JSON files in %s/%s", folder, row->table);
    return NULL;
}

/* perf drops the first line unread. Here it is kept if it starts like a row. */
static bool is_row(text_list cells, size_t line)
{
    return cells.count > 0 && cells.items[0][0] != '#' &&
           (line > 1 || strcasestr(cells.items[0], "0x") || x86_is_id(cells.items[0]));
}

bool mapfile_exists(const char *folder)
{
    return access(text_format("%s/" MAPFILE_NAME, folder), F_OK) == 0;
}

bool mapfile_read(const char *folder, const char **arch, mapfile_rows *rows, struct error *error)
{
    static const char mark[] = "\xef\xbb\xbf";
    const char *path = text_format("%s/" MAPFILE_NAME, folder);
    struct bytes bytes;

    if (!file_read(path, MAPFILE_LIMIT, &bytes, error))
        return false;

    char *rest = (char *)bytes.data;
    if (strlen(rest) != bytes.size)
        return FAIL(error, "%s:1: not plain text: save it as UTF-8", path);
    if (strncmp(rest, mark, strlen(mark)) == 0)
        rest += strlen(mark);

    for (size_t line = 1; rest; line++) {
        text_list cells = split_cells(strsep(&rest, "\n"));
        const char *fault = is_row(cells, line) ? add_row(cells, folder, arch, rows) : NULL;

        if (fault)
            return FAIL(error, "%s:%zu: %s", path, line, fault);
    }
    return rows->count > 0 || FAIL(error, "%s:1: no row names a core's table", path);
}
