#include "host/log/rewrite.h"

#include "host/log/load.h"
#include "wire/compact.h"

/* The writers of wire/ take no context. */
static FILE *stream;
static struct compactor *compactor;

static void write_out(const char *text, size_t length)
{
    fwrite(text, 1, length, stream);
}

static void write_compactly(const char *text, size_t length)
{
    compact_take(compactor, text, length);
}

static void write_record(void *context, struct line *line)
{
    struct record_writer *writer = context;

    record_seek(writer, line->record.core, line->record.sequence);
    record_begin(writer);
    format_string(&writer->text, line->record.body);
    record_end(writer);
}

bool log_rewrite(const char *path, bool compact, FILE *out, text_list *damage, struct error *error)
{
    struct record_writer writer = {.write = compact ? write_compactly : write_out,
                                   .bare_newlines = true};
    struct log_loader *loader = log_loader_open();
    struct bytes text = {0};
    run_list runs = {0};

    stream = out;
    compactor = memory_allocate(sizeof(*compactor));
    compact_open(compactor, write_out);
    log_loader_listen(loader, write_record, &writer);
    if (!log_append_text(path, &text, error))
        return false;
    if (!log_loader_feed(loader, text, error) ||
        !log_loader_close(loader, path, NULL, &runs, error))
        return FAIL(error, "%s: %s", path, error->message);
    compact_flush(compactor);
    FOR_EACH (run, runs)
        FOR_EACH (what, run->damage)
            *LIST_ADD(*damage) =
                runs.count > 1 ? text_format("run %zu: %s", run->number, *what) : *what;
    return runs.items->number || FAIL(error, "%s holds no pmuvet record", path);
}
