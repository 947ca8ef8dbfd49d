#include "host/tables/mapfile.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "host/base/file.h"
#include "host/base/text.h"
#include "host/base/typed.h"
#include "host/tables/document.h"
#include "host/tables/sparc_fields.h"
#include "host/tables/x86_cores.h"
#include "wire/glob.h"
#include "wire/pattern.h"

#define MAPFILE_LIMIT MEBIBYTE
#define FAULTS_MAX    100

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

/* Intel's rows for hybrid parts go on with what CPUID leaf 0x1a gives. */
enum hybrid_column {
    COLUMN_CORE_TYPE = COLUMN_COUNT,
    COLUMN_NATIVE_MODEL,
    HYBRID_COLUMN_COUNT,
};

#define CORE_TYPE_ATOM 0x20

const char *mapfile_midr_pattern(uint64_t midr)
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

    if (sparc_is_arch(arch))
        return pattern_check(*pattern = lower);
    if (strcmp(arch, "arm64") != 0) {
        *pattern = lower;
        return strchr(id, '-') || strchr(id, '.')
                   ? pattern_check(lower)
                   : "a riscv id is MVENDORID-MARCHID-MIMPID, like 0x602-0x3-0x0";
    }
    if (strncmp(lower, "0x", 2) != 0 || !text_to_number(lower, &midr))
        return "an arm64 id is the value of MIDR_EL1, like 0x00000000410fd030";
    *pattern = mapfile_midr_pattern(midr);
    return NULL;
}

/* Spreadsheets add quotes, and some write semicolons or tabs. No cell has a use for them. */
static text_list split_cells(const char *line)
{
    text_list pieces = text_split(line, ",;\t\"");
    text_list cells = {0};

    FOR_EACH (piece, pieces) {
        const char *cell = text_trim(*piece);
        if (*cell)
            *LIST_ADD(cells) = cell;
    }
    return cells;
}

/* Returns NULL, or what is wrong with the row. So do the next two. */
static const char *read_intel_row(text_list cells, const char *folder, struct mapfile_row *row)
{
    const char *name = basename(row->table);
    size_t suffix = strlen(glob_matches("*_core.json", name) ? "_core.json" : ".json");
    uint64_t type, model;

    row->file = text_format("%s/%s", folder, row->table);
    row->table = text_copy(name, strlen(name) - suffix);
    if (strcasecmp(cells.items[COLUMN_TYPE], "hybridcore") != 0)
        return NULL;
    if (cells.count < HYBRID_COLUMN_COUNT ||
        !text_to_number(cells.items[COLUMN_CORE_TYPE], &type) ||
        !text_to_number(cells.items[COLUMN_NATIVE_MODEL], &model))
        return "a hybridcore row goes on with the core's type and native model, as in 0x20,0x1";

    /* A part whose small cores are fused off names no type. */
    row->pattern = text_format("%s(-[[:xdigit:]]+)?(-%s%" PRIu64 ")%s$", row->pattern,
                               type == CORE_TYPE_ATOM ? "atom" : "core", model,
                               type == CORE_TYPE_ATOM ? "" : "?");
    return NULL;
}

static const char *read_row(text_list cells, const char *folder, const char *arch,
                            struct mapfile_row *row)
{
    const char *fault = read_id(row->id, arch, &row->pattern);

    if (fault)
        return text_format("id \"%s\": %s", row->id, fault);

    row->table = text_join(text_split(cells.items[COLUMN_TABLE], "/\\"), "/");
    if (glob_matches("*.json", row->table))
        return read_intel_row(cells, folder, row);
    if (document_paths(text_format("%s/%s", folder, row->table)).count == 0)
        return text_format("there are no JSON files in %s/%s", folder, row->table);
    return NULL;
}

static bool is_for_core(const char *type)
{
    return strcasecmp(type, "core") == 0 || strcasecmp(type, "hybridcore") == 0;
}

static const char *add_row(text_list cells, size_t line, const char *folder, const char **arch,
                           mapfile_rows *rows)
{
    if (cells.count < COLUMN_COUNT)
        return text_format("a row has 4 columns (id, version, folder, type), not %zu", cells.count);

    const char *id = cells.items[COLUMN_ID];
    const char *type = cells.items[COLUMN_TYPE];
    if (!is_for_core(type))
        return strcasecmp(type, "uncore") == 0 || glob_matches("*.json", cells.items[COLUMN_TABLE])
                   ? NULL
                   : text_format("the fourth column, the type, must be core or uncore, not \"%s\"",
                                 type);
    if (rows->count == MAPFILE_ROWS_MAX)
        return text_format("more than the limit of %d rows", MAPFILE_ROWS_MAX);

    if (!*arch)
        *arch = x86_is_id(id) ? "x86" : strchr(id, '-') ? "riscv" : "arm64";

    struct mapfile_row row = {.id = id, .line = line};
    const char *fault = read_row(cells, folder, *arch, &row);
    if (!fault)
        *LIST_ADD(*rows) = row;
    return fault;
}

/* perf drops the first line unread. Here all is a heading until a line looks like a row. */
static bool is_row(text_list cells, bool after_row)
{
    if (cells.count == 0 || cells.items[0][0] == '#')
        return false;
    FOR_EACH (cell, cells)
        after_row |= cells.count > 1 && is_for_core(*cell);
    return after_row || strncasecmp(cells.items[0], "0x", 2) == 0 || x86_is_id(cells.items[0]);
}

bool mapfile_exists(const char *folder)
{
    return access(text_format("%s/" MAPFILE_NAME, folder), F_OK) == 0;
}

static const char *read_line(const char *text, size_t line, const char *folder, const char **arch,
                             mapfile_rows *rows)
{
    if (strlen(text) > MAPFILE_LINE_MAX)
        return text_format("the line is longer than the limit of %d bytes", MAPFILE_LINE_MAX);

    text_list cells = split_cells(text);
    return is_row(cells, rows->count > 0) ? add_row(cells, line, folder, arch, rows) : NULL;
}

text_list mapfile_read_all(const char *folder, const char **arch, mapfile_rows *rows)
{
    const char *path = text_format("%s/" MAPFILE_NAME, folder);
    text_list faults = {0};
    struct error cause;
    char *rest;

    if (!typed_file_read(path, MAPFILE_LIMIT, &rest, &cause)) {
        *LIST_ADD(faults) = cause.message;
        return faults;
    }
    for (size_t line = 1; rest && faults.count < FAULTS_MAX; line++) {
        const char *fault = read_line(strsep(&rest, "\n"), line, folder, arch, rows);

        if (fault)
            *LIST_ADD(faults) = text_format("%s:%zu: %s", path, line, fault);
    }
    if (!rows->count && !faults.count)
        *LIST_ADD(faults) = text_format("%s:1: no row names a core's table", path);
    return faults;
}

bool mapfile_read(const char *folder, const char **arch, mapfile_rows *rows, struct error *error)
{
    text_list faults = mapfile_read_all(folder, arch, rows);

    return !faults.count || FAIL(error, "%s", faults.items[0]);
}
