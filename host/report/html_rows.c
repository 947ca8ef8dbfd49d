/*
 * A row stands for one check or event on all the cores that came to the same end:
 *
 *     {"stem": "event/LD_RETIRED", "cores": "0-143", "result": {...},
 *      "variants": [["0-6,8-143", ""], ["7", "31=713,1=false},"]]}
 *
 * The stem is the id without its core. The result is the first core's, as in the JSON report but
 * without `id` and `core`. A variant gives some cores' result as a patch to it (html_patch.c), so
 * noise costs only the counts that it changed. html/rows.js is the reader.
 */
#include "host/report/html_rows.h"

#include <stdlib.h>
#include <string.h>

#include "host/base/text.h"
#include "host/report/html_patch.h"
#include "host/report/json_result.h"

/* Noise makes each core a variant, so looking at all would take the square of the cores. */
#define VARIANTS_COMPARED 8

struct core_range {
    uint32_t first;
    uint32_t last;
};

typedef LIST(struct core_range) range_list;

struct variant {
    range_list cores;
    char *patch;
};

struct row {
    const struct result *first;
    range_list cores;
    char *json; /* of the first */
    piece_list pieces;
    LIST(struct variant) variants;
};

/* A stretch of the index: the results with one stem, by rising core. */
typedef LIST(result_index) stretch_list;

static size_t stem_length(const struct result *result)
{
    return (size_t)(strrchr(result->name, '/') - result->name);
}

static bool share_stem(const struct result *one, const struct result *other)
{
    return stem_length(one) == stem_length(other) &&
           memcmp(one->name, other->name, stem_length(one)) == 0;
}

static int compare_places(const void *left, const void *right)
{
    const struct result *one = *(const struct result *const *)left;
    const struct result *other = *(const struct result *const *)right;

    return (one > other) - (one < other);
}

static int compare_stretches(const void *left, const void *right)
{
    return compare_places(((const result_index *)left)->items,
                          ((const result_index *)right)->items);
}

/* In the order of the report, which is by core first. */
static stretch_list stretches_of(result_index index)
{
    stretch_list stretches = {0};

    FOR_EACH (result, index) {
        if (!stretches.count || !share_stem(result[-1], *result))
            (LIST_ADD(stretches))->items = result;
        stretches.items[stretches.count - 1].count++;
    }
    FOR_EACH (stretch, stretches)
        qsort(stretch->items, stretch->count, sizeof(void *), compare_places);
    if (stretches.count)
        qsort(stretches.items, stretches.count, sizeof(*stretches.items), compare_stretches);
    return stretches;
}

static bool same_texts(text_list one, text_list other)
{
    for (size_t index = 0; index < one.count && index < other.count; index++)
        if (strcmp(one.items[index], other.items[index]) != 0)
            return false;
    return one.count == other.count;
}

/* In all that the page counts or filters by. The reason of a pass may quote a noisy figure. */
static bool agree(const struct result *one, const struct result *other)
{
    return one->verdict == other->verdict && one->strength == other->strength &&
           result_is_missed(one) == result_is_missed(other) &&
           same_texts(one->errata, other->errata) && same_texts(one->resembles, other->resembles) &&
           (one->verdict == VERDICT_PASS || strcmp(one->reason, other->reason) == 0);
}

static void add_core(range_list *cores, uint32_t core)
{
    if (!cores->count || cores->items[cores->count - 1].last + 1 != core)
        (LIST_ADD(*cores))->first = core;
    cores->items[cores->count - 1].last = core;
}

static void add_to_row(struct row *row, uint32_t core, const char *json)
{
    if (!row->json) {
        row->json = text_copy(json, strlen(json));
        row->pieces = patch_pieces(row->json);
    }

    struct variant variant = {.patch = patch_from(row->pieces, json)};
    add_core(&row->cores, core);
    for (size_t back = 1; back <= row->variants.count && back <= VARIANTS_COMPARED; back++) {
        struct variant *other = &row->variants.items[row->variants.count - back];

        if (strcmp(other->patch, variant.patch) == 0) {
            add_core(&other->cores, core);
            memory_free(variant.patch);
            return;
        }
    }
    add_core(&variant.cores, core);
    *LIST_ADD(row->variants) = variant;
}

/* These two release what they have written. */
static void put_cores(struct json_writer *writer, const char *key, range_list cores)
{
    char *text = memory_allocate(cores.count * sizeof(",4294967295-4294967295"));
    char *end = text;

    FOR_EACH (range, cores) {
        end += sprintf(end, "%s%u", end == text ? "" : ",", range->first);
        if (range->last != range->first)
            end += sprintf(end, "-%u", range->last);
    }
    json_put_text(writer, key, text);
    memory_free(text);
    memory_free(cores.items);
}

static void put_row(struct json_writer *writer, const struct row *row)
{
    json_open(writer, NULL, '{');
    json_put_text(writer, "stem", text_copy(row->first->name, stem_length(row->first)));
    put_cores(writer, "cores", row->cores);
    json_put_written(writer, "result", row->json);
    json_open(writer, "variants", '[');
    FOR_EACH (variant, row->variants) {
        json_open(writer, NULL, '[');
        put_cores(writer, NULL, variant->cores);
        json_put_text(writer, NULL, variant->patch);
        json_close(writer, ']');
        memory_free(variant->patch);
    }
    json_close(writer, ']');
    json_close(writer, '}');
    memory_free(row->json);
    memory_free(row->pieces.items);
    memory_free(row->variants.items);
}

typedef LIST(struct row) row_list;

static row_list rows_of(result_index stretch, struct json_writer *writer)
{
    row_list rows = {0};

    FOR_EACH (result, stretch) {
        size_t place = 0;

        while (place < rows.count && !agree(rows.items[place].first, *result))
            place++;
        if (place == rows.count)
            (LIST_ADD(rows))->first = *result;
        json_writer_clear(writer);
        json_put_result(writer, *result, false);
        add_to_row(&rows.items[place], (*result)->id.core, writer->text);
    }
    return rows;
}

void html_rows_print(FILE *out, result_list results)
{
    result_index index = results_index(results);
    stretch_list stretches = stretches_of(index);
    struct json_writer writer = {.embedded = true};
    const char *separator = "\n";

    FOR_EACH (stretch, stretches) {
        row_list rows = rows_of(*stretch, &writer);

        FOR_EACH (row, rows) {
            json_writer_clear(&writer);
            put_row(&writer, row);
            fprintf(out, "%s%s", separator, writer.text);
            separator = ",\n";
        }
        memory_free(rows.items);
    }
    memory_free(index.items);
}
