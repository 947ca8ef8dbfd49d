#include "host/log/walk.h"

#include <string.h>

#include "host/base/text.h"
#include "host/log/upgrade.h"
#include "host/scope/terms.h"
#include "wire/crc.h"
#include "wire/glob.h"

#define DAMAGE_LISTED_MAX 5

/* The facts that reports paste into commands. */
static const char *const command_facts[] = {"run", "pack", "selection", LOG_GENERATED_FACT};

static struct log_core *add_core(struct walk *walk, uint32_t number)
{
    struct log_core *core = memory_allocate(sizeof(*core));

    *core = (struct log_core){.profile.number = number,
                              .context_whole = !walk->past_head || walk->run.head_whole,
                              .checks_whole = true,
                              .events_whole = true};
    FOR_EACH (fact, walk->head_facts)
        *LIST_ADD(core->profile.facts) = *fact;
    *LIST_ADD(walk->run.cores) = core;
    if (walk->run.cores.count > PLAN_CORES_MAX)
        walk->reader.excess =
            text_format("a run has more than the limit of %d cores", PLAN_CORES_MAX);
    return core;
}

void walk_begin(struct walk *walk)
{
    *walk = (struct walk){.reader.damage = &walk->run.damage};
    walk->reader.core = add_core(walk, 0);
}

static void note_damage(struct walk *walk, const char *what)
{
    if (walk->gaps++ < DAMAGE_LISTED_MAX)
        *LIST_ADD(walk->run.damage) = what;
}

/* Whatever was open when records went missing cannot be trusted to be complete. */
static void lose(struct walk *walk)
{
    struct log_core *core = walk->reader.core;

    core->context_whole &= walk->past_context;
    core->checks_whole &= walk->past_checks;
    core->events_whole = false;
    if (!walk->past_checks && core->checks.count)
        core->checks.items[core->checks.count - 1].whole = false;
    if (walk->reader.in_event)
        core->events.items[core->events.count - 1].whole = false;
    if (walk->after_kernel)
        core->kernels.items[core->kernels.count - 1].whole = false;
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
    const struct log_core *first = walk->run.cores.items[0];

    if (walk->past_head)
        return;
    walk->past_head = true;
    walk->run.head_whole = first->context_whole;
    FOR_EACH (fact, first->profile.facts)
        *LIST_ADD(walk->head_facts) = *fact;
}

static void turn_to(struct walk *walk, uint32_t number)
{
    struct log_core *known = NULL;

    close_head(walk);
    FOR_EACH (core, walk->run.cores)
        if ((*core)->profile.number == number)
            known = *core;
    records_turn_to(&walk->reader, known ?: add_core(walk, number), !known);
    walk->past_context = walk->past_checks = walk->after_kernel = walk->after_gap = false;
}

/* A gap between two cores' records may have swallowed some of either's. */
static void follow_cores(struct walk *walk, const struct record *record)
{
    if (!walk->expected)
        walk->reader.core->profile.number = record->core;
    if (record->core == walk->reader.core->profile.number)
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
        walk->reader.core->events_whole = true;
    walk->past_checks |= strncmp(step, "event", strlen("event")) == 0;
}

/* A core's first record. A gap just before it has swallowed none of that core's. */
static bool opens_a_turn(const struct walk *walk, const struct record *record)
{
    return walk->expected && strcmp(record->body, "step inventory") == 0 &&
           !log_core(&walk->run, record->core);
}

void walk_take(struct walk *walk, struct line *line)
{
    bool opens = opens_a_turn(walk, &line->record);

    follow_cores(walk, &line->record);

    struct log_core *core = walk->reader.core;
    uint32_t sequence = line->record.sequence;
    size_t kernels = core->kernels.count;
    size_t checks = core->checks.count;

    walk->recent[sequence % WALK_ECHO_REACH] = digest(&line->record);
    walk->run.digest += digest(&line->record);
    if (sequence != walk->expected) {
        note_damage(walk, gap_text(walk->expected, sequence - 1));
        if (!opens)
            lose(walk);
    } else if (line->joined && sequence) {
        note_damage(walk, text_format("the line ending after record %u is damaged", sequence - 1));
    }
    walk->reader.window = (struct log_window){walk->reader.window.last, line->cycle};
    if (!records_read(&walk->reader, &line->record)) {
        note_damage(walk, text_format("record %u makes no sense", sequence));
        lose(walk);
    }
    if (walk->reader.gave_up)
        lose(walk);
    for (; checks < core->checks.count; checks++) {
        core->checks.items[checks].whole = !walk->after_gap;
        walk->after_gap = false;
    }
    walk->after_kernel = core->kernels.count > kernels;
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

static void note_stop(struct walk *walk)
{
    const struct reader *reader = &walk->reader;
    struct log_run *run = &walk->run;
    bool in_a_turn = walk->past_context || reader->core != run->cores.items[0];

    *LIST_ADD(run->damage) =
        walk->expected
            ? text_format("the run has no end record; it stops in the step \"%s\"%s",
                          reader->step ?: "start", in_a_turn ? log_on_core(reader->core) : "")
            : "the log holds no pmuvet record";
    if (reader->step && strcmp(reader->step, RESTORE_UNANNOUNCED) == 0)
        *LIST_ADD(run->damage) = "a compact log does not announce a step that an earlier core has "
                                 "taken: `--records plain` shows each one";
    run->last_step = reader->total ? NULL : reader->step;
    run->last_clause = reader->clause;
    run->last_core = reader->core->profile.number;
    lose(walk);
}

static void drop_unsafe_commands(fact_list *facts)
{
    for (size_t index = 0; index < COUNT_OF(command_facts); index++)
        if (!is_only_words(facts_get(*facts, command_facts[index]) ?: ""))
            facts_remove(facts, command_facts[index]);
}

void walk_end(struct walk *walk)
{
    struct log_run *run = &walk->run;

    if (walk->gaps > DAMAGE_LISTED_MAX)
        *LIST_ADD(run->damage) = text_format("and %zu more gaps", walk->gaps - DAMAGE_LISTED_MAX);
    if (!walk->expected || walk->reader.total != walk->expected) {
        note_stop(walk);
    } else if (!walk->reader.format && !run->damage.count) {
        *LIST_ADD(run->damage) = "the run has no start record";
        run->head_whole = false;
        lose(walk);
    }
    close_head(walk);
    run->scope = scope_of_terms(walk->reader.terms);
    FOR_EACH (core, run->cores)
        drop_unsafe_commands(&(*core)->profile.facts);
    upgrade_run(run);
    run->facts = run->cores.items[0]->profile.facts;
}
