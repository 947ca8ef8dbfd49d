#include "host/cli/saved.h"

#include <ctype.h>
#include <string.h>

#include "host/base/text.h"
#include "host/cli/warnings.h"
#include "host/log/source.h"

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

/* Some CI runners' logs start as JSON too, so whatever is no report is tried as a log. */
static bool read_either(const struct judging *judging, const char *path, struct bytes text,
                        struct snapshot *snapshot, struct error *error)
{
    size_t first = 0;
    size_t line = 0;
    struct report report;
    struct log log;

    while (first < text.size && (!isascii(text.data[first]) || isspace(text.data[first])))
        first++;
    if (first < text.size && text.data[first] == '{' &&
        snapshot_of_json((const char *)text.data + first, text.size - first, snapshot, &line))
        return true;
    if (!log_read(text, &log, error))
        return FAIL(error, "%s: %s", path, error->message);
    if (!log.run_count && line)
        return FAIL(error,
                    "%s:%zu: this JSON is cut short or damaged, or is no report of format %d", path,
                    line, REPORT_FORMAT);
    if (!log.run_count)
        return FAIL(error, "%s is neither a log nor a JSON report", path);
    if (!judging_judge(judging->request, &log, &report, error))
        return false;
    *snapshot = snapshot_of_report(&report);
    snapshot->warnings = warnings_of(judging, &log);
    if (report_choice_of_run(&log) && !log.broken_last)
        *LIST_ADD(snapshot->warnings) = report_choice_of_run(&log);
    return true;
}

bool saved_load(const struct judging *judging, const char *path, struct snapshot *snapshot,
                struct error *error)
{
    const struct options *options = judging->options;
    struct bytes text = {0};
    struct source source = {.take = gather, .context = &text};

    if (!source_read(path, &source, error) || !read_either(judging, path, text, snapshot, error))
        return false;
    memory_free(text.data);
    snapshot->name = path;
    if (source.damage)
        *LIST_ADD(snapshot->damage) = source.damage;
    FOR_EACH (entry, snapshot->entries)
        if (entry->verdict == VERDICT_KNOWN && option_value(options, OPTION_STRICT))
            entry->verdict = VERDICT_FAIL;
    snapshot_narrow(snapshot, options->values[OPTION_ONLY], options->values[OPTION_SKIP]);
    return true;
}

bool saved_run_number(const struct options *options, size_t *run, struct error *error)
{
    const char *text = option_value(options, OPTION_RUN);
    uint64_t number = LOG_LAST_WHOLE_RUN;

    if (text && strcasecmp(text, "last") == 0)
        number = LOG_LAST_RUN;
    else if (text && (!text_to_number(text, &number) || !number || number > UINT32_MAX))
        return FAIL(error, "--run takes a number from 1, or last, not \"%s\"", text);
    *run = (size_t)number;
    return true;
}
