#include "host/run/capture.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "host/base/text.h"
#include "host/log/log.h"
#include "host/log/scan.h"
#include "host/run/process.h"

#define CHUNK            65536
#define PROGRESS_SECONDS 0.1

/* After the end record: time for the platform to stop by itself, and say its last words. */
#define LINGER_SECONDS 1

struct listener {
    struct bytes text;
    size_t capacity;
    struct scanner scanner;
    uint32_t records;
    const char *step;
    bool ended;
    FILE *log;
    int log_errno;
    double shown_at; /* when progress was last shown, or 0 */
};

static void show_progress(struct listener *listener)
{
    if (process_now() - listener->shown_at < PROGRESS_SECONDS || !listener->step ||
        !isatty(STDERR_FILENO))
        return;
    listener->shown_at = process_now();
    fprintf(stderr, "\r\033[K%u records, at %.50s\r", listener->records,
            text_printable(listener->step));
}

static void note_record(void *context, struct line *line)
{
    struct listener *listener = context;
    const char *step = log_step(line->record.body);

    listener->records++;
    listener->step = step ? step : listener->step;
    listener->ended |= strncmp(line->record.body, "end ", strlen("end ")) == 0;
}

/* An earlier log stays until this run has shown that it started. A pipe has nothing to clear. */
static void clear_log(struct listener *listener)
{
    if (listener->log && ftruncate(fileno(listener->log), 0) != 0 && errno != EINVAL)
        listener->log_errno = errno;
}

/* `size` new bytes follow the text. */
static void take_in(struct listener *listener, size_t size)
{
    uint8_t *fresh = listener->text.data + listener->text.size;

    if (!listener->text.size)
        clear_log(listener);
    listener->text.size += size;
    if (listener->log &&
        (fwrite(fresh, 1, size, listener->log) != size || fflush(listener->log) != 0))
        listener->log_errno = errno;
    scanner_feed(&listener->scanner, fresh, size);
    show_progress(listener);
}

static enum process_event listen_to(struct listener *listener, const struct process *process,
                                    double deadline)
{
    for (bool lingering = false; listener->text.size <= LOG_SIZE_LIMIT;) {
        size_t size = CHUNK;

        if (listener->capacity < listener->text.size + CHUNK) {
            listener->capacity = 2 * (listener->text.size + CHUNK);
            listener->text.data = memory_resize(listener->text.data, listener->capacity);
        }

        enum process_event event = process_read(
            process, deadline, (char *)listener->text.data + listener->text.size, &size);
        if (event != PROCESS_DATA)
            return event;
        take_in(listener, size);
        if (listener->ended && !lingering) {
            lingering = true;
            deadline = process_now() + LINGER_SECONDS;
        }

        /* An emulator writes a byte at a time. Waking for each would only slow it down. */
        if (size < CHUNK / 16)
            usleep(2000);
    }
    return PROCESS_DATA;
}

static const char *trouble_text(enum process_event event, const struct capture_request *request,
                                const char *ending)
{
    if (event == PROCESS_TIMED_OUT)
        return text_format("timed out after %g s (see --timeout)", request->timeout);
    if (event == PROCESS_INTERRUPTED)
        return "interrupted";
    if (event == PROCESS_DATA)
        return text_format("the console passed the limit of %zu MiB", LOG_SIZE_LIMIT / MEBIBYTE);
    return text_format("the command %s", ending ? ending : "closed its output");
}

bool capture_run(const struct capture_request *request, struct capture *capture,
                 struct error *error)
{
    struct listener listener = {.scanner = {.take = note_record, .context = &listener}};
    struct process process;

    if (!process_start(request->command, &process, error))
        return false;

    /* Only now, so that a command that cannot start costs no earlier log. */
    if (request->log && !(listener.log = fopen(request->log, "abe"))) {
        error_format(error, "%s: %s", request->log, strerror(errno));
        process_finish(&process, 0);
        return false;
    }

    enum process_event event = listen_to(&listener, &process, process_now() + request->timeout);
    const char *ending = process_finish(&process, event == PROCESS_CLOSED ? LINGER_SECONDS : 0);
    bool never_ran = !listener.records && process_could_not_run(&process);

    if (!listener.text.size && !never_ran)
        clear_log(&listener);
    if (listener.shown_at > 0)
        fputs("\r\033[K", stderr);
    if (listener.log && fclose(listener.log) != 0)
        listener.log_errno = errno;
    if (never_ran)
        return FAIL(error,
                    "cannot start the command: it %s, as a shell does when a program is "
                    "missing or may not be run",
                    ending);
    *capture = (struct capture){.text = listener.text};
    if (!listener.ended)
        capture->trouble =
            text_format("%s, %s", trouble_text(event, request, ending),
                        listener.step ? text_format("in the step \"%s\"", listener.step)
                                      : "before the first step");
    return !listener.log_errno || FAIL(error, "%s: %s", request->log, strerror(listener.log_errno));
}
