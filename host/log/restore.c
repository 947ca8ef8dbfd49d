#include "host/log/restore.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "host/log/log.h"
#include "wire/compact.h"
#include "wire/crc.h"
#include "wire/scope.h"

#define START_PLAIN   "start 1 "
#define START_COMPACT "start 2 "

static void hand_on(struct restorer *restorer, const struct record_frame *frame)
{
    struct line line;

    if (!record_unframe(frame, &line.record))
        return;

    /* From here on, the log is one of the plain format. */
    if (scope_value(line.record.body, START_COMPACT))
        memcpy(line.record.body, START_PLAIN, strlen(START_PLAIN));
    restorer->expected = frame->sequence + 1;
    restorer->core = frame->core;
    restorer->take(restorer->context, &line);
}

static void keep(struct restorer *restorer, const struct record_frame *frame)
{
    if (restorer->kept_room - restorer->kept_size <= frame->size) {
        restorer->kept_room = 2 * restorer->kept_room + RECORD_MAX + 1;
        restorer->kept = memory_resize(restorer->kept, restorer->kept_room);
    }
    *LIST_ADD(restorer->records) = (struct kept_record){frame->sequence, restorer->kept_size};
    restorer->kept_size += compact_neutral(restorer->kept + restorer->kept_size, frame);
}

static void take_plain(struct restorer *restorer, const struct record_frame *frame)
{
    restorer->lags &= !compact_is_step(frame->body) && !scope_value(frame->body, "end ");
    keep(restorer, frame);
    hand_on(restorer, frame);
}

/* `text` is whole records, as they were compressed. Returns the number that follows theirs. */
static uint32_t take_text(struct restorer *restorer, const struct record_frame *line,
                          struct compress_text text, bool keeps)
{
    char body[RECORD_MAX + sizeof(COMPACT_ID_CORE "4294967295 ")];
    struct record_frame frame = {line->sequence, line->core, body, 0};

    for (const char *next = text.start; text.size--; next++) {
        if (*next == '\n') {
            if (keeps && frame.size < RECORD_MAX)
                keep(restorer, &frame);
            restorer->size += frame.size + sizeof(RECORD_MARKER " *01234567");
            hand_on(restorer, &frame);
            frame = (struct record_frame){frame.sequence + 1, line->core, body, 0};
        } else if (frame.size < RECORD_MAX && *next == COMPACT_OWN_CORE) {
            frame.size += (size_t)sprintf(&body[frame.size], COMPACT_ID_CORE "%u ", line->core);
        } else if (frame.size < RECORD_MAX) {
            body[frame.size++] = *next;
            body[frame.size] = '\0';
        }
    }
    return frame.sequence;
}

/* Empty if the digits make no sense. It lasts until the next call. */
static struct compress_text expand(struct restorer *restorer, struct compress_text pattern,
                                   const char *digits)
{
    static struct compressor compressor;
    static char text[COMPRESS_TEXT_MAX + 1];
    size_t size = compress_decode(&compressor, pattern, digits, text);
    bool sound = size && text[size - 1] == '\n';

    for (size_t index = 0; sound && index < size; index++)
        sound = format_is_plain((uint8_t)text[index]) || strchr("\n%@", text[index]);

    /* Work that gives nothing counts too, so that the limit on a log's size bounds the time. */
    restorer->size += !sound ? COMPRESS_TEXT_MAX : pattern.size > size ? pattern.size - size : 0;
    return (struct compress_text){text, sound ? size : 0};
}

static void take_digits(struct restorer *restorer, const struct record_frame *frame,
                        const char *digits)
{
    struct compress_text text = expand(restorer, (struct compress_text){0}, digits);
    const char *space = memchr(frame->body, ' ', frame->size);
    struct record_frame tail = *frame;

    if (!text.size)
        return;
    tail.sequence = take_text(restorer, frame, text, true);
    if (space) {
        tail.body = space + 1;
        tail.size -= (size_t)(tail.body - frame->body);
        take_plain(restorer, &tail);
    }
}

static int by_sequence(const void *wanted, const void *record)
{
    uint32_t one = *(const uint32_t *)wanted;
    uint32_t other = ((const struct kept_record *)record)->sequence;

    return (one > other) - (one < other);
}

static const struct kept_record *find_kept(const struct restorer *restorer, uint32_t sequence)
{
    return restorer->records.count
               ? bsearch(&sequence, restorer->records.items, restorer->records.count,
                         sizeof(struct kept_record), by_sequence)
               : NULL;
}

/* Empty unless the records are all there, and are the very ones that the image meant. */
static struct compress_text find_pattern(const struct restorer *restorer, uint32_t first,
                                         uint32_t last, uint32_t check)
{
    const struct kept_record *from = find_kept(restorer, first);
    const struct kept_record *to = find_kept(restorer, last);

    if (!from || !to || from > to)
        return (struct compress_text){0};

    const char *start = restorer->kept + from->start;
    const char *end = memchr(restorer->kept + to->start, '\n', restorer->kept_size - to->start);
    size_t size = (size_t)(end + 1 - start);
    return (struct compress_text){
        start, size <= COMPRESS_TEXT_MAX && crc_of(start, size) == check ? size : 0};
}

/* Reads a number, and steps over what must follow it. `*text` becomes NULL if that does not. */
static uint32_t take_number(const char **text, int base, const char *then)
{
    char *end = NULL;
    unsigned long number = *text ? strtoul(*text, &end, base) : 0;

    *text = end ? scope_value(end, then) : NULL;
    return (uint32_t)number;
}

static void take_like(struct restorer *restorer, const struct record_frame *frame, const char *rest)
{
    take_number(&rest, 10, " ");

    uint32_t first = take_number(&rest, 10, "..");
    uint32_t last = take_number(&rest, 10, " ");
    uint32_t check = take_number(&rest, 16, " ");
    struct compress_text text =
        rest ? find_pattern(restorer, first, last, check) : (struct compress_text){0};
    const char *digits = rest ? scope_value(rest, COMPACT_DIGITS) : NULL;

    restorer->lags = true;
    take_text(restorer, frame, digits && text.size ? expand(restorer, text, digits) : text, false);
}

static uint64_t digest(const struct record_frame *frame)
{
    return (uint64_t)frame->sequence << 32 | (crc_of(frame->body, frame->size) + frame->core);
}

/* A start record that comes again is the walk's to judge. */
static bool is_echo(const struct restorer *restorer, const struct record_frame *frame)
{
    uint64_t wanted = digest(frame);

    for (size_t index = 0; frame->sequence && index < RESTORE_ECHO_REACH; index++)
        if (restorer->recent[index] == wanted)
            return true;
    return false;
}

/* The gap before it leaves open whatever was being measured. */
void restore_finish(struct restorer *restorer)
{
    static const char step[] = "step " RESTORE_UNANNOUNCED;

    if (restorer->lags)
        hand_on(restorer, &(struct record_frame){restorer->expected + 1, restorer->core, step,
                                                 sizeof(step) - 1});
    restorer->lags = false;
}

static void begin_run(struct restorer *restorer, const struct record_frame *frame)
{
    restore_finish(restorer);
    restorer->is_plain = scope_value(frame->body, START_PLAIN);
    restorer->records.count = restorer->kept_size = 0;
    memset(restorer->recent, 0, sizeof(restorer->recent));
}

/* Only the next line's number shows how many records a line holds, short of expanding it. */
static void count_line(struct restorer *restorer, uint32_t sequence, enum restore_form form,
                       bool is_compact)
{
    if (restorer->last_sequence && sequence > restorer->last_sequence)
        restorer->forms[restorer->last_form].records += sequence - restorer->last_sequence;
    restorer->forms[form].lines += is_compact;
    restorer->last_form = form;
    restorer->last_sequence = is_compact ? sequence : 0;
}

void restore_line(struct restorer *restorer, const struct record_frame *frame)
{
    const char *digits = scope_value(frame->body, COMPACT_DIGITS);
    const char *like = scope_value(frame->body, COMPACT_LIKE);
    size_t before = restorer->size;
    enum restore_form form = digits ? RESTORE_DIGITS : RESTORE_LIKE;

    count_line(restorer, frame->sequence, form, digits || like);
    if (restorer->only_counts || restorer->size > LOG_SIZE_LIMIT)
        return;
    if (restorer->is_plain && frame->sequence && !digits && !like) {
        hand_on(restorer, frame);
        return;
    }
    if (frame->sequence < restorer->expected && is_echo(restorer, frame))
        return;
    if (frame->sequence < restorer->expected || !frame->sequence || restorer->is_plain)
        begin_run(restorer, frame);
    restorer->recent[restorer->line_count++ % RESTORE_ECHO_REACH] = digest(frame);
    if (digits)
        take_digits(restorer, frame, digits);
    else if (like)
        take_like(restorer, frame, like);
    else
        take_plain(restorer, frame);
    restorer->forms[form].size += restorer->size - before;
}

size_t restore_forecast(const struct restorer *restorer, const struct restorer *ahead)
{
    double size = (double)restorer->size;

    for (size_t form = 0; form < RESTORE_FORM_COUNT; form++) {
        double growth =
            (double)ahead->forms[form].lines / (double)MAX(restorer->forms[form].lines, 1);
        uint64_t records = restorer->forms[form].records;

        if (records)
            growth = MIN(growth, (double)ahead->forms[form].records / (double)records);
        if (restorer->forms[form].size >= RESTORE_SAMPLE)
            size += (growth - 1) * (double)restorer->forms[form].size;
    }
    return size < (double)SIZE_MAX ? (size_t)size : SIZE_MAX;
}
