#include "host/log/walk.h"

#include <string.h>

#include "host/base/text.h"
#include "wire/crc.h"

#define DAMAGE_LISTED_MAX 5

/* The facts that reports paste into commands. */
static const char *const command_facts[] = {"run", "pack", "selection"};

void walk_begin(struct walk *walk)
{
    *walk = (struct walk){
        .log = {.context_whole = true, .checks_whole = true, .events_whole = true},
        .reader = {.log = &walk->log},
    };
}

static void note_damage(struct walk *walk, const char *what)
{
    if (walk->gaps++ < DAMAGE_LISTED_MAX)
        *LIST_ADD(walk->log.damage) = what;
}

static void forget_fact(struct log *log, const char *name)
{
    size_t kept = 0;

    FOR_EACH (fact, log->facts)
        if (strcasecmp(fact->name, name) != 0)
            log->facts.items[kept++] = *fact;
    log->facts.count = kept;
}

/* Whatever was open when records went missing cannot be trusted to be complete. */
static void lose(struct walk *walk)
{
    struct log *log = &walk->log;

    log->context_whole &= walk->past_context;
    log->checks_whole &= walk->past_checks;
    log->events_whole = false;
    if (!walk->past_checks && log->checks.count)
        log->checks.items[log->checks.count - 1].whole = false;
    if (walk->reader.in_event)
        log->events.items[log->events.count - 1].whole = false;
    if (walk->after_kernel)
        log->kernels.items[log->kernels.count - 1].whole = false;
    walk->reader.in_event = false;
    walk->after_gap = true;
}

static const char *gap_text(uint32_t first, uint32_t last)
{
    return first == last ? text_format("record %u is missing or damaged", first)
                         : text_format("records %u to %u are missing or damaged", first, last);
}

static uint32_t digest(const struct record *record)
{
    return crc_of(record->body, strlen(record->body)) + record->sequence + record->core;
}

/* A start record that comes again after others is a reset, not an echo. */
bool walk_has_seen(const struct walk *walk, const struct record *record)
{
    uint32_t reach = record->sequence ? WALK_ECHO_REACH : 1;

    return record->sequence < walk->expected && walk->expected - record->sequence <= reach &&
           walk->recent[record->sequence % WALK_ECHO_REACH] == digest(record);
}

static void follow_steps(struct walk *walk)
{
    const char *step = walk->reader.step ? walk->reader.step : "inventory";

    walk->past_context |= walk->reader.total || strcmp(step, "inventory") != 0;
    if (!walk->past_checks && strcmp(step, "events") == 0)
        walk->log.events_whole = true;
    walk->past_checks |= strncmp(step, "event", strlen("event")) == 0;
}

void walk_take(struct walk *walk, struct line *line)
{
    struct log *log = &walk->log;
    uint32_t sequence = line->record.sequence;
    size_t kernels = log->kernels.count;
    size_t checks = log->checks.count;

    walk->recent[sequence % WALK_ECHO_REACH] = digest(&line->record);
    if (sequence != walk->expected) {
        note_damage(walk, gap_text(walk->expected, sequence - 1));
        lose(walk);
    } else if (line->joined && sequence) {
        note_damage(walk, text_format("the line ending after record %u is damaged", sequence - 1));
    }
    if (!records_read(&walk->reader, &line->record)) {
        note_damage(walk, text_format("record %u makes no sense", sequence));
        lose(walk);
    }
    if (walk->reader.gave_up)
        lose(walk);
    if (log->checks.count > checks) {
        log->checks.items[checks].whole = !walk->after_gap;
        walk->after_gap = false;
    }
    walk->after_kernel = log->kernels.count > kernels;
    walk->expected = sequence + 1;
    follow_steps(walk);
}

/* Whether a shell would take `text` as words alone, of the form that text_shell_word() gives. */
static bool is_only_words(const char *text)
{
    for (; *text; text++) {
        if (*text == '\'' && !(text = strchr(text + 1, '\'')))
            return false;
        if (*text == '\\' && text[1] == '\'')
            text++;

        char one[] = {*text, '\0'};
        if (*text != '\'' && *text != ' ' && text_shell_word(one) != one)
            return false;
    }
    return true;
}

void walk_end(struct walk *walk)
{
    struct log *log = &walk->log;
    const struct reader *reader = &walk->reader;

    if (walk->gaps > DAMAGE_LISTED_MAX)
        *LIST_ADD(log->damage) = text_format("and %zu more gaps", walk->gaps - DAMAGE_LISTED_MAX);
    if (!walk->expected || reader->total != walk->expected) {
        *LIST_ADD(log->damage) =
            walk->expected ? text_format("the run has no end record; it stops in the step \"%s\"",
                                         reader->step ? reader->step : "start")
                           : "the log holds no pmuvet record";
        lose(walk);
    } else if (!reader->format && !log->damage.count) {
        *LIST_ADD(log->damage) = "the run has no start record";
        lose(walk);
    }
    for (size_t index = 0; index < COUNT_OF(command_facts); index++)
        if (!is_only_words(facts_get(log->facts, command_facts[index]) ?: ""))
            forget_fact(log, command_facts[index]);
}
