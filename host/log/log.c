/* Tells a log's runs apart, and picks one. */
#include "host/log/log.h"

#include <inttypes.h>
#include <string.h>

#include "host/base/text.h"
#include "host/log/source.h"
#include "host/log/walk.h"

/* Fewer are what a reset or another writer leaves. */
#define CUT_LINES_SUSPICIOUS 10

/* A JSON report opens with the first. Every other format has the second, in its summary line. */
static const char *const report_marks[] = {",\n \"evidence\": \"", " unchecked (evidence: "};

struct picker {
    size_t wanted;
    struct scanner scanner;
    struct walk walk;
    size_t run_count;
    struct log chosen; /* its `run` is 0 until there is one */
    bool like_a_report;
};

static void close_run(struct picker *picker)
{
    struct log *log = &picker->walk.log;

    walk_end(&picker->walk);
    log->format = picker->walk.reader.format;
    log->run = picker->run_count += picker->walk.expected > 0;
    if (picker->wanted == LOG_LAST_WHOLE_RUN ? !log->damage.count : picker->wanted == log->run)
        picker->chosen = *log;
}

/* A sequence number that goes back opens a new run, and so does any record after an end. */
static void take_line(void *context, struct line *line)
{
    struct picker *picker = context;
    struct walk *walk = &picker->walk;

    if (walk->reader.excess || walk_has_seen(walk, &line->record))
        return;
    if (line->record.sequence < walk->expected || walk->reader.total) {
        close_run(picker);
        walk_begin(walk);
    }
    walk_take(walk, line);
}

static void begin(struct picker *picker, size_t wanted)
{
    *picker = (struct picker){.wanted = wanted, .scanner = {.take = take_line, .context = picker}};
    walk_begin(&picker->walk);
}

static bool take_piece(void *context, struct bytes piece, struct error *error)
{
    struct picker *picker = context;

    scanner_feed(&picker->scanner, piece.data, piece.size);
    if (picker->scanner.longest > LOG_LINE_LIMIT)
        return FAIL(error, "a line is longer than the limit of %zu MiB", LOG_LINE_LIMIT / MEBIBYTE);
    return !picker->walk.reader.excess || FAIL(error, "%s", picker->walk.reader.excess);
}

static bool pick(struct picker *picker, struct log *log, struct error *error)
{
    close_run(picker);
    if (picker->wanted != LOG_LAST_RUN && picker->wanted > picker->run_count)
        return FAIL(error, "there is no run %zu: the log holds %zu", picker->wanted,
                    picker->run_count);
    *log = picker->chosen.run ? picker->chosen : picker->walk.log;
    log->run_count = picker->run_count;
    if (log->run < log->run_count && picker->walk.log.damage.count) {
        struct log *last = memory_allocate(sizeof(*last));

        *last = picker->walk.log;
        log->broken_last = last;
    }
    if (log->damage.count && picker->scanner.cut >= CUT_LINES_SUSPICIOUS)
        *LIST_ADD(log->damage) = text_format("%zu lines end in the middle of a record: save the "
                                             "log without wrapping or cutting them",
                                             picker->scanner.cut);
    return log->format <= RECORD_FORMAT ||
           FAIL(error, "the log has format %" PRIu64 ", from a later pmuvet than this one",
                log->format);
}

bool log_read(struct bytes text, struct log *log, struct error *error)
{
    struct picker picker;

    begin(&picker, LOG_LAST_WHOLE_RUN);
    return take_piece(&picker, text, error) && pick(&picker, log, error);
}

static bool take_saved_piece(void *context, struct bytes piece, struct error *error)
{
    struct picker *picker = context;

    for (size_t index = 0; !picker->walk.expected && index < COUNT_OF(report_marks); index++)
        if (memmem(piece.data, piece.size, report_marks[index], strlen(report_marks[index])))
            picker->like_a_report = true;
    return take_piece(picker, piece, error);
}

bool log_load(const char *path, size_t run, struct log *log, struct error *error)
{
    struct picker picker;
    struct source source = {.take = take_saved_piece, .context = &picker};

    begin(&picker, run);
    if (!source_read(path, &source, error) || !pick(&picker, log, error))
        return false;
    if (!log->run_count && picker.like_a_report)
        return FAIL(error,
                    "%s is a report, not a log: a log is the console, which `run --log` saves. "
                    "`pmuvet diff` and --baseline take a JSON report",
                    path);
    log->path = path;
    if (source.damage)
        *LIST_ADD(log->damage) = source.damage;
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
    struct source source = {.take = seek_record, .context = &scanner, .peeks = true};

    if (file_is_regular(path))
        source_read(path, &source, &(struct error){0});
    return found;
}
