/* A random plan is encoded, read as an image reads it, compared, and then damaged. */
#include <string.h>

#include "host/base/text.h"
#include "host/plan/plan.h"
#include "host/scope/terms.h"
#include "tests/unit/round_trips.h"

#define ITEMS_MAX 5
#define TEXT_MAX  24
#define BYTES_MAX 400 /* enough for sizes of two bytes, and for facts in several pieces */

#define ENCODERS_FLAGS ((uint32_t)(PLAN_EVENT_ERRATA | PLAN_EVENT_GLANCES))

static uint32_t draw_count(struct dice *dice)
{
    return dice_below(dice, ITEMS_MAX);
}

static uint32_t draw_word(struct dice *dice)
{
    return (uint32_t)dice_number(dice, 32);
}

static void draw_encoding(struct dice *dice, struct pmu_event *event)
{
    event->choice_count = dice_below(dice, PMU_CHOICES_MAX + 1);
    for (uint32_t index = 0; index < event->choice_count; index++) {
        event->choices[index].counters = dice_number(dice, 64);
        event->choices[index].selector = dice_number(dice, 64);
        event->choices[index].extra_value = dice_number(dice, 64);
        event->choices[index].extra_register = draw_word(dice);
    }
}

static void draw_event(struct dice *dice, struct planned_event *event)
{
    event->name = dice_text(dice, TEXT_MAX);
    event->code = dice_number(dice, 64);
    event->flags = draw_word(dice) & ~ENCODERS_FLAGS;
    event->counts = dice_text(dice, TEXT_MAX);
    event->errata = dice_below(dice, 2) ? dice_text(dice, TEXT_MAX) : NULL;
    draw_encoding(dice, &event->encoding);
    for (uint32_t left = draw_count(dice); left > 0; left--)
        *LIST_ADD(event->partners) = dice_number(dice, 64);
    for (uint32_t left = draw_count(dice); left > 0; left--)
        *LIST_ADD(event->glances) = draw_word(dice);
    for (uint32_t left = draw_count(dice); left > 0; left--) {
        struct plan_kernel *kernel = LIST_ADD(event->kernels);

        kernel->number = draw_word(dice);
        kernel->forecast = draw_word(dice);
    }
}

static void draw_table(struct dice *dice, struct planned_table *table)
{
    table->name = dice_text(dice, TEXT_MAX);
    for (uint32_t left = draw_count(dice); left > 0; left--)
        draw_event(dice, LIST_ADD(table->events));
    for (uint32_t left = draw_count(dice); left > 0; left--) {
        struct plan_stimulus *stimulus = LIST_ADD(table->stimuli);

        stimulus->flags = draw_word(dice);
        stimulus->kernel = draw_word(dice);
        stimulus->per_pass = draw_word(dice);
        draw_encoding(dice, &stimulus->encoding);
    }
}

static void draw_settings(struct dice *dice, struct plan_settings *settings)
{
    settings->length_count = dice_below(dice, PLAN_LENGTHS_MAX + 1);
    for (uint32_t index = 0; index < settings->length_count; index++)
        settings->lengths[index] = draw_word(dice);
    for (uint32_t index = 0; index < PLAN_SIZE_COUNT; index++)
        settings->geometry[index] = draw_word(dice);
    settings->mode = draw_word(dice);
    settings->brief = dice_below(dice, 2);
    settings->steady = dice_below(dice, 2);
    settings->bare_newlines = dice_below(dice, 2);
    settings->compact = dice_below(dice, 2);
    settings->tree_address = dice_number(dice, 64);
}

static struct scope draw_scope(struct dice *dice)
{
    text_list terms = {0};

    for (uint32_t left = draw_count(dice); left > 0; left--)
        *LIST_ADD(terms) = dice_text(dice, TEXT_MAX);
    return scope_of_terms(terms);
}

static void draw_plan(struct dice *dice, struct host_plan *plan)
{
    char *tree = text_format("%s", dice_text(dice, BYTES_MAX));

    plan->tree = (struct bytes){(uint8_t *)tree, strlen(tree) + dice_below(dice, 2)};
    draw_settings(dice, &plan->settings);
    for (uint32_t left = draw_count(dice); left > 0; left--)
        facts_set(&plan->facts, text_format("fact%u", left), dice_text(dice, BYTES_MAX));
    plan->scope = draw_scope(dice);
    plan->remainder = draw_scope(dice);
    for (uint32_t left = draw_count(dice); left > 0; left--) {
        struct planned_match *match = LIST_ADD(plan->matches);

        match->pattern = dice_text(dice, TEXT_MAX);
        match->table = draw_word(dice);
        match->row = dice_text(dice, TEXT_MAX);
    }
    for (uint32_t left = draw_count(dice); left > 0; left--)
        draw_table(dice, LIST_ADD(plan->tables));
    for (uint32_t left = draw_count(dice); left > 0; left--)
        draw_event(dice, LIST_ADD(plan->common));
}

static bool same_encoding(const struct pmu_event *read, const struct pmu_event *written)
{
    bool same = read->choice_count == written->choice_count;

    for (uint32_t index = 0; same && index < read->choice_count; index++) {
        const struct pmu_choice *one = &read->choices[index], *other = &written->choices[index];

        same = one->counters == other->counters && one->selector == other->selector &&
               one->extra_value == other->extra_value &&
               one->extra_register == other->extra_register;
    }
    return same;
}

static const char *compare_events(struct plan_list list, planned_event_list events)
{
    HOLDS(list.count == events.count);
    FOR_EACH (written, events) {
        struct plan_event event;
        struct plan_kernel kernel;

        plan_take_event(&list, &event);
        HOLDS(strcmp(event.name, written->name) == 0 && strcmp(event.counts, written->counts) == 0);
        HOLDS(strcmp(event.errata, written->errata ?: "") == 0);
        HOLDS(event.code == written->code && (event.flags & ~ENCODERS_FLAGS) == written->flags);
        HOLDS(same_encoding(&event.encoding, &written->encoding));
        FOR_EACH (wanted, written->kernels) {
            plan_take_kernel(&event.kernels, &kernel);
            HOLDS(kernel.number == wanted->number && kernel.forecast == wanted->forecast);
        }
        FOR_EACH (code, written->partners)
            HOLDS(plan_take_code(&event.partners) == *code);
        FOR_EACH (glance, written->glances)
            HOLDS(plan_take_number(&event.glances) == *glance);
        HOLDS(event.glances.count == 0);
        HOLDS(event.kernels.count == 0 && event.partners.count == 0);
    }
    HOLDS(list.count == 0);
    return NULL;
}

static const char *compare_table(struct plan_list *list, const struct planned_table *written)
{
    struct plan_table table;
    struct plan_stimulus stimulus;

    plan_take_table(list, &table);
    HOLDS(strcmp(table.name, written->name) == 0);
    FOR_EACH (wanted, written->stimuli) {
        plan_take_stimulus(&table.stimuli, &stimulus);
        HOLDS(stimulus.flags == wanted->flags && stimulus.kernel == wanted->kernel);
        HOLDS(stimulus.per_pass == wanted->per_pass);
        HOLDS(same_encoding(&stimulus.encoding, &wanted->encoding));
    }
    HOLDS(table.stimuli.count == 0);
    return compare_events(table.events, written->events);
}

static const char *compare_tables(struct plan plan, const struct host_plan *written)
{
    const char *fault = NULL;
    const char *row;
    uint32_t number;

    HOLDS(plan.matches.count == written->matches.count);
    FOR_EACH (match, written->matches) {
        HOLDS(strcmp(plan_take_match(&plan.matches, &number, &row), match->pattern) == 0);
        HOLDS(number == match->table && strcmp(row, match->row) == 0);
    }
    HOLDS(plan.tables.count == written->tables.count);
    FOR_EACH (table, written->tables)
        fault = fault ?: compare_table(&plan.tables, table);
    return fault ?: compare_events(plan.common, written->common);
}

/* A long value comes in pieces, each after its name. */
static bool same_fact(struct plan_list list, const struct fact *fact)
{
    text_list pieces = {0};

    while (list.count) {
        bool named = strcmp(plan_take_text(&list), fact->name) == 0;
        const char *piece = plan_take_text(&list);

        *LIST_ADD(pieces) = named ? piece : "";
    }
    return strcmp(text_join(pieces, ""), fact->value) == 0;
}

static const char *compare_head(const struct plan *plan, const struct host_plan *written)
{
    const struct plan_settings *one = &plan->settings, *other = &written->settings;

    HOLDS(one->length_count == other->length_count && one->mode == other->mode);
    HOLDS(memcmp(one->lengths, other->lengths, sizeof(one->lengths)) == 0);
    HOLDS(memcmp(one->geometry, other->geometry, sizeof(one->geometry)) == 0);
    HOLDS(one->brief == other->brief && one->steady == other->steady);
    HOLDS(one->compact == other->compact);
    HOLDS(one->bare_newlines == other->bare_newlines && one->tree_address == other->tree_address);
    HOLDS(plan->tree.count == written->tree.size);
    HOLDS(memcmp(plan->tree.next, written->tree.data, written->tree.size) == 0);
    FOR_EACH (fact, written->facts)
        HOLDS(same_fact(plan->facts, fact));
    HOLDS(scope_equals(plan->scope, written->scope));
    HOLDS(scope_equals(plan->remainder, written->remainder));
    return NULL;
}

/* The checksum notices any change within one byte. */
static const char *damage(struct dice *dice, struct bytes bytes)
{
    size_t size_field = sizeof(uint32_t);
    size_t place = size_field + dice_below(dice, (uint32_t)(bytes.size - size_field));
    struct plan plan;

    bytes.data[place] ^= (uint8_t)(1 + dice_below(dice, UINT8_MAX));
    HOLDS(!plan_open(&plan, bytes.data));
    HOLDS(plan.size == 0 && plan.tables.count == 0 && plan.tree.count == 0);
    return NULL;
}

const char *plan_round_trip(struct dice *dice)
{
    struct host_plan written = {0};
    struct bytes bytes;
    struct plan plan;

    draw_plan(dice, &written);
    HOLDS(plan_encode(&written, &bytes, &(struct error){0}));

    /* With no room to spare, so that a sanitizer sees a read past the end. */
    bytes.data = memory_resize(bytes.data, bytes.size);
    HOLDS(plan_open(&plan, bytes.data) && plan.size == bytes.size);
    return compare_head(&plan, &written) ?: compare_tables(plan, &written) ?: damage(dice, bytes);
}
