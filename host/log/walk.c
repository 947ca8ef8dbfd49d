#include "host/log/walk.h"

#include <string.h>

#include "host/base/text.h"
#include "host/log/cores.h"
#include "wire/crc.h"
#include "wire/glob.h"

#define DAMAGE_LISTED_MAX 5

/* The facts that reports paste into commands. */
static const char *const command_facts[] = {"run", "pack", "selection"};

void walk_begin(struct walk *walk)
{
    *walk = (struct walk){
        .log = {.context_whole = true, .checks_whole = true, .events_whole = true},
        .reader = {.log = &walk->log, .damage = &walk->log.damage},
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
    struct log *log = walk->reader.log;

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

static void close_head(struct walk *walk)
{
    if (walk->past_head)
        return;
    walk->past_head = true;
    walk->head_whole = walk->log.context_whole;
    FOR_EACH (fact, walk->log.facts)
        *LIST_ADD(walk->head_facts) = *fact;
}

static struct log *new_core(struct walk *walk, uint32_t core)
{
    struct log *log = memory_allocate(sizeof(*log));

    close_head(walk);
    *log = (struct log){.core = core,
                        .context_whole = walk->head_whole,
                        .checks_whole = true,
                        .events_whole = true};
    FOR_EACH (fact, walk->head_facts)
        *LIST_ADD(log->facts) = *fact;
    if (++walk->core_count >= PLAN_CORES_MAX)
        walk->reader.excess =
            text_format("a run has more than the limit of %d cores", PLAN_CORES_MAX);
    return log;
}

static void turn_to(struct walk *walk, uint32_t core)
{
    struct log *log = &walk->log;

    while (log->core != core && log->next_core)
        log = log->next_core;

    bool is_new = log->core != core;
    if (is_new)
        log = log->next_core = new_core(walk, core);
    records_turn_to(&walk->reader, log, is_new);
    walk->past_context = walk->past_checks = walk->after_kernel = walk->after_gap = false;
}

/* A gap between two cores' records may have swallowed some of either's. */
static void follow_cores(struct walk *walk, const struct record *record)
{
    if (!walk->expected)
        walk->log.core = record->core;
    if (record->core == walk->reader.log->core)
        return;
    if (record->sequence != walk->expected)
        lose(walk);
    turn_to(walk, record->core);
}

static void follow_steps(struct walk *walk)
{
    const char *step = walk->reader.step ? walk->reader.step : "inventory";

    if (walk->reader.step)
        close_head(walk);
    walk->past_context |=
        walk->reader.total || (strcmp(step, "inventory") != 0 && !glob_matches("start/*", step));
    if (!walk->past_checks && strcmp(step, "events") == 0)
        walk->reader.log->events_whole = true;
    walk->past_checks |= strncmp(step, "event", strlen("event")) == 0;
}

void walk_take(struct walk *walk, struct line *line)
{
    follow_cores(walk, &line->record);

    struct log *log = walk->reader.log;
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
    for (; checks < log->checks.count; checks++) {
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
            walk->expected
                ? text_format("the run has no end record; it stops in the step \"%s\"%s",
                              reader->step ? reader->step : "start",
                              walk->past_context || reader->log != log ? log_on_core(reader->log)
                                                                       : "")
                : "the log holds no pmuvet record";
        lose(walk);
    } else if (!reader->format && !log->damage.count) {
        *LIST_ADD(log->damage) = "the run has no start record";
        lose(walk);
    }
    for (struct log *core = log; core; core = core->next_core)
        for (size_t index = 0; index < COUNT_OF(command_facts); index++)
            if (!is_only_words(facts_get(core->facts, command_facts[index]) ?: ""))
                forget_fact(core, command_facts[index]);
}
