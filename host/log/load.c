#include "host/log/load.h"

#include <inttypes.h>
#include <string.h>
#include <sys/param.h>

#include "host/base/text.h"
#include "host/log/source.h"
#include "host/log/walk.h"
#include "wire/bench.h"

/* Fewer are what a reset or another writer leaves. */
#define COMPLAINT_MAX        200
#define CUT_LINES_SUSPICIOUS 10

/* So much of a compact log is expanded between two forecasts of its size. */
#define SLICE ((size_t)4096)

/* A JSON report opens with the first. CSV opens with the second, and the other formats have the
 * third in their summary line. */
static const char *const report_marks[] = {",\n \"evidence\": \"", "id,verdict,strength,",
                                           " unchecked (evidence: "};

struct log_loader {
    struct scanner scanner;
    struct walk walk;
    run_list runs;
    uint64_t format; /* the latest that any run has */
    size_t number;   /* of the last run */
    bool has_run;    /* other than a round of shrinking */
    size_t size;
    struct bytes held; /* the rest of a large compact log, which waits until its length is known */
    void (*listen)(void *context, struct line *line);
    void *listener;
    bool like_a_report;
    const char *complaint; /* the image's last, of why it cannot run; or NULL */
};

static void close_run(struct log_loader *loader)
{
    struct walk *walk = &loader->walk;

    walk_end(walk);
    loader->format = MAX(loader->format, walk->reader.format);

    /* A round of shrinking has the number of the run that it follows. */
    if (walk->expected && !(loader->has_run && log_is_round(&walk->run)))
        loader->number++;
    loader->has_run |= !log_is_round(&walk->run);
    walk->run.number = loader->number;
    *LIST_ADD(loader->runs) = walk->run;
}

/* A sequence number that goes back opens a new run, and so does any record after an end. */
static void take_line(void *context, struct line *line)
{
    struct log_loader *loader = context;
    struct walk *walk = &loader->walk;

    if (loader->listen)
        loader->listen(loader->listener, line);
    if (walk->reader.excess || walk_has_seen(walk, &line->record))
        return;
    if (line->record.sequence < walk->expected || walk->reader.total) {
        close_run(loader);
        walk_begin(walk);
    }
    if (loader->runs.count >= LOG_RUNS_LIMIT)
        walk->reader.excess = text_format("it has more than the limit of %d runs", LOG_RUNS_LIMIT);
    walk_take(walk, line);
}

struct log_loader *log_loader_open(void)
{
    struct log_loader *loader = memory_allocate(sizeof(*loader));

    loader->scanner.take = take_line;
    loader->scanner.context = loader;
    walk_begin(&loader->walk);
    return loader;
}

void log_loader_listen(struct log_loader *loader, void (*listen)(void *context, struct line *line),
                       void *context)
{
    loader->listen = listen;
    loader->listener = context;
}

static void note_complaint(struct log_loader *loader, struct bytes piece)
{
    const char *text =
        piece.size ? memmem(piece.data, piece.size, BENCH_COMPLAINT, strlen(BENCH_COMPLAINT))
                   : NULL;

    if (!text)
        return;
    text =
        text_copy(text, MIN((size_t)((const char *)piece.data + piece.size - text), COMPLAINT_MAX));
    loader->complaint = text_printable(text_copy(text, strcspn(text, "\r\n")));
}

/* Takes a slice off the front of `text`. */
static bool scan_slice(struct log_loader *loader, struct bytes *text, struct error *error)
{
    size_t size = MIN(text->size, SLICE);

    scanner_feed(&loader->scanner, text->data, size);
    *text = (struct bytes){text->data + size, text->size - size};
    if (loader->scanner.longest > LOG_LINE_LIMIT)
        return FAIL(error, "a line is longer than the limit of %zu MiB", LOG_LINE_LIMIT / MEBIBYTE);
    return !loader->walk.reader.excess || FAIL(error, "%s", loader->walk.reader.excess);
}

/* Expanding up to the limit would take minutes, so a log is refused once it is bound to pass it. */
static bool scan_held(struct log_loader *loader, struct error *error)
{
    struct scanner ahead = loader->scanner;

    ahead.restorer.only_counts = true;
    scanner_feed(&ahead, loader->held.data, loader->held.size);
    for (struct bytes rest = loader->held; rest.size;)
        if (!scan_slice(loader, &rest, error) ||
            !source_fits(restore_forecast(&loader->scanner.restorer, &ahead.restorer),
                         LOG_SIZE_LIMIT, error))
            return false;
    memory_free(loader->held.data);
    return true;
}

bool log_loader_feed(struct log_loader *loader, struct bytes piece, struct error *error)
{
    for (size_t index = 0; !loader->walk.expected && index < COUNT_OF(report_marks); index++)
        if (piece.size &&
            memmem(piece.data, piece.size, report_marks[index], strlen(report_marks[index])))
            loader->like_a_report = true;
    note_complaint(loader, piece);
    loader->size += piece.size;
    while (piece.size && loader->scanner.restorer.size < RESTORE_SAMPLE)
        if (!scan_slice(loader, &piece, error))
            return false;
    log_append(&loader->held, piece);
    return source_fits(loader->size, LOG_SIZE_LIMIT, error);
}

bool log_loader_close(struct log_loader *loader, const char *path, const char *damage,
                      run_list *runs, struct error *error)
{
    if (!scan_held(loader, error))
        return false;
    scanner_finish(&loader->scanner);
    close_run(loader);

    struct log_run *last = &loader->runs.items[loader->runs.count - 1];
    if (last->damage.count && loader->scanner.cut >= CUT_LINES_SUSPICIOUS)
        *LIST_ADD(last->damage) = text_format("%zu lines end in the middle of a record: save the "
                                              "log without wrapping or cutting them",
                                              loader->scanner.cut);
    if (last->damage.count && loader->complaint)
        *LIST_ADD(last->damage) = loader->complaint;
    if (damage)
        *LIST_ADD(last->damage) = damage;
    FOR_EACH (run, loader->runs) {
        run->path = path;
        run->run_count = last->number;
        *LIST_ADD(*runs) = *run;
    }
    return loader->format <= RECORD_FORMAT_COMPACT ||
           FAIL(error, "the log has format %" PRIu64 ", from a later pmuvet than this one",
                loader->format);
}

bool log_read(struct bytes text, const char *path, run_list *runs, struct error *error)
{
    struct log_loader *loader = log_loader_open();

    return log_loader_feed(loader, text, error) &&
           log_loader_close(loader, path, NULL, runs, error);
}

static bool take_piece(void *loader, struct bytes piece, struct error *error)
{
    return log_loader_feed(loader, piece, error);
}

bool log_load(const char *path, run_list *runs, struct error *error)
{
    struct log_loader *loader = log_loader_open();
    struct source source = {.take = take_piece, .context = loader, .limit = LOG_SIZE_LIMIT};

    if (!source_read(path, &source, error))
        return false;
    if (!log_loader_close(loader, path, source.damage, runs, error))
        return FAIL(error, "%s: %s", source_name(path), error->message);

    struct log_run *last = &runs->items[runs->count - 1];
    if (!last->number && !loader->complaint)
        *LIST_ADD(last->damage) = "a log is the console's text, plain or in gzip: unpack any other "
                                  "archive, and give a JSON report to `pmuvet diff`";
    return last->number || !loader->like_a_report ||
           FAIL(error,
                "%s is a report, not a log: a log is the console, which `run --log` saves. "
                "`pmuvet diff` and --baseline take a JSON report",
                path);
}

bool log_pick(run_list *runs, size_t number, struct error *error)
{
    run_list picked = {0};

    FOR_EACH (run, *runs) {
        if (number != LOG_LAST_RUN && number > run->run_count)
            return FAIL(error, "there is no run %zu: the log holds %zu", number, run->run_count);
        if (number == LOG_EVERY_RUN || run->number == MIN(number, run->run_count))
            *LIST_ADD(picked) = *run;
    }
    *runs = picked;
    return true;
}

const struct log_run *log_last_whole(run_list runs)
{
    const struct log_run *last = runs.items;

    FOR_EACH (run, runs)
        if (log_is_round(run) == log_is_round(last) ? !run->damage.count || last->damage.count
                                                    : log_is_round(last))
            last = run;
    return last;
}

void log_append(struct bytes *text, struct bytes more)
{
    if (!more.size)
        return;
    text->data = memory_resize(text->data, text->size + more.size);
    memcpy(text->data + text->size, more.data, more.size);
    text->size += more.size;
}

static bool append_piece(void *text, struct bytes piece, struct error *error)
{
    (void)error;
    log_append(text, piece);
    return true;
}

bool log_append_text(const char *path, struct bytes *text, struct error *error)
{
    struct source source = {.take = append_piece, .context = text, .limit = LOG_SIZE_LIMIT};
    uint8_t newline = '\n';

    if (!source_read(path, &source, error))
        return false;
    log_append(text, (struct bytes){&newline, 1});
    return true;
}

static void note_record(void *found, struct line *line)
{
    (void)line;
    *(bool *)found = true;
}

static bool seek_record(void *context, struct bytes piece, struct error *error)
{
    struct scanner *scanner = context;

    scanner_feed(scanner, piece.data, piece.size);
    return !*(bool *)scanner->context || FAIL(error, "one record is enough");
}

bool log_is_in(const char *path)
{
    bool found = false;
    struct scanner scanner = {.take = note_record, .context = &found};
    struct source source = {
        .take = seek_record, .context = &scanner, .limit = LOG_SIZE_LIMIT, .peeks = true};

    if (file_is_regular(path))
        source_read(path, &source, &(struct error){0});
    return found;
}
