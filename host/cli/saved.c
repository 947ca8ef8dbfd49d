#include "host/cli/saved.h"

#include <ctype.h>
#include <string.h>

#include "host/cli/warnings.h"
#include "host/log/source.h"
#include "host/plan/planner.h"

/* Reports are ASCII, as records are: so here too, dropping NULs is enough to read UTF-16. */
static bool gather(void *context, struct bytes piece, struct error *error)
{
    struct bytes *text = context;

    (void)error;
    text->data = memory_resize(text->data, text->size + piece.size);
    for (size_t index = 0; index < piece.size; index++)
        if (piece.data[index])
            text->data[text->size++] = piece.data[index];
    return true;
}

/* NULL if it is not JSON, with a cause if it looked so. Some CI runners' logs only start as JSON.
 */
static json_t *parse(struct bytes text, json_error_t *cause)
{
    size_t first = 0;

    while (first < text.size && (!isascii(text.data[first]) || isspace(text.data[first])))
        first++;
    if (first == text.size || text.data[first] != '{')
        return NULL;
    return json_loadb((const char *)text.data + first, text.size - first, 0, cause);
}

static bool read_either(const struct judging *judging, const char *path, struct bytes text,
                        struct snapshot *snapshot, struct error *error)
{
    json_error_t cause = {0};
    json_t *root = parse(text, &cause);
    bool is_report = root && snapshot_of_json(root, snapshot);
    struct report report;
    struct log log;

    json_decref(root);
    if (is_report)
        return true;
    if (!log_read(text, &log, error))
        return FAIL(error, "%s: %s", path, error->message);
    if (!log.run_count && *cause.text)
        return FAIL(error, "%s:%d: %s", path, cause.line, cause.text);
    if (!log.run_count)
        return FAIL(error, "%s is neither a log nor a JSON report of this pmuvet", path);
    if (!judging_judge(judging->request, &log, &report, error))
        return false;
    *snapshot = snapshot_of_report(&report);
    snapshot->warnings = warnings_of(judging, &log);
    return true;
}

bool saved_load(const struct judging *judging, const char *path, struct snapshot *snapshot,
                struct error *error)
{
    const struct options *options = judging->options;
    struct bytes text = {0};
    struct source source = {.take = gather, .context = &text};
    size_t kept = 0;

    if (!source_read(path, &source, error) || !read_either(judging, path, text, snapshot, error))
        return false;
    memory_free(text.data);
    snapshot->name = path;
    if (source.damage)
        *LIST_ADD(snapshot->damage) = source.damage;
    FOR_EACH (entry, snapshot->entries) {
        if (entry->verdict == VERDICT_KNOWN && option_value(options, OPTION_STRICT))
            entry->verdict = VERDICT_FAIL;
        if (plan_selects(options->values[OPTION_ONLY], options->values[OPTION_SKIP], entry->id,
                         entry->event))
            snapshot->entries.items[kept++] = *entry;
    }
    snapshot->entries.count = kept;
    return true;
}
