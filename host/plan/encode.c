/* Writes what wire/plan.c reads. */
#include <endian.h>
#include <string.h>

#include "host/base/text.h"
#include "host/plan/plan.h"
#include "host/scope/terms.h"

#define MORE_FOLLOWS 0x80U

/* A longer value is sent as several records, which the log's reader joins. */
#define FACT_PIECE_MAX 160

typedef LIST(uint8_t) buffer;

static void put_bytes(buffer *out, const void *data, size_t size)
{
    for (size_t index = 0; index < size; index++)
        *LIST_ADD(*out) = ((const uint8_t *)data)[index];
}

static void put_number(buffer *out, uint64_t value)
{
    for (; value >= MORE_FOLLOWS; value /= MORE_FOLLOWS)
        *LIST_ADD(*out) = (uint8_t)(value % MORE_FOLLOWS + MORE_FOLLOWS);
    *LIST_ADD(*out) = (uint8_t)value;
}

static void put_text(buffer *out, const char *text)
{
    put_bytes(out, text, strlen(text) + 1);
}

static void put_list(buffer *out, size_t count, buffer items)
{
    put_number(out, count);
    put_number(out, items.count);
    put_bytes(out, items.items, items.count);
}

static void put_texts(buffer *out, text_list texts)
{
    buffer items = {0};

    FOR_EACH (text, texts)
        put_text(&items, *text);
    put_list(out, texts.count, items);
}

static void put_facts(buffer *out, fact_list facts)
{
    text_list texts = {0};

    FOR_EACH (fact, facts) {
        for (const char *rest = fact->value; *rest; rest += strnlen(rest, FACT_PIECE_MAX)) {
            *LIST_ADD(texts) = fact->name;
            *LIST_ADD(texts) = text_copy(rest, strnlen(rest, FACT_PIECE_MAX));
        }
    }
    put_texts(out, texts);
}

static void put_encoding(buffer *out, const struct pmu_event *event)
{
    put_number(out, event->choice_count);
    for (uint32_t index = 0; index < event->choice_count; index++) {
        put_number(out, event->choices[index].counters);
        put_number(out, event->choices[index].selector);
        put_number(out, event->choices[index].extra_value);
        put_number(out, event->choices[index].extra_register);
    }
}

static void put_numbers(buffer *out, code_list numbers)
{
    buffer items = {0};

    FOR_EACH (number, numbers)
        put_number(&items, *number);
    put_list(out, numbers.count, items);
}

static void put_events(buffer *out, planned_event_list events)
{
    buffer items = {0};

    FOR_EACH (event, events) {
        buffer kernels = {0};

        put_text(&items, event->name);
        put_number(&items, event->code);
        put_number(&items, event->flags | (event->errata ? PLAN_EVENT_ERRATA : 0) |
                               (event->glances.count ? PLAN_EVENT_GLANCES : 0));
        put_text(&items, event->counts ? event->counts : "");
        if (event->errata)
            put_text(&items, event->errata);
        put_encoding(&items, &event->encoding);
        FOR_EACH (kernel, event->kernels) {
            put_number(&kernels, kernel->number);
            put_number(&kernels, kernel->forecast);
        }
        put_list(&items, event->kernels.count, kernels);
        put_numbers(&items, event->partners);
        if (event->glances.count)
            put_numbers(&items, event->glances);
    }
    put_list(out, events.count, items);
}

static void put_stimuli(buffer *out, stimulus_list stimuli)
{
    buffer items = {0};

    FOR_EACH (stimulus, stimuli) {
        put_number(&items, stimulus->flags);
        put_number(&items, stimulus->kernel);
        put_number(&items, stimulus->per_pass);
        put_encoding(&items, &stimulus->encoding);
    }
    put_list(out, stimuli.count, items);
}

static void put_settings(buffer *out, const struct plan_settings *settings)
{
    put_number(out, settings->length_count);
    for (uint32_t index = 0; index < settings->length_count; index++)
        put_number(out, settings->lengths[index]);
    for (uint32_t index = 0; index < PLAN_SIZE_COUNT; index++)
        put_number(out, settings->geometry[index]);
    put_number(out, settings->mode);
    put_number(out, settings->brief);
    put_number(out, settings->steady);
    put_number(out, settings->bare_newlines);
    put_number(out, settings->compact);
    put_number(out, settings->tree_address);
    put_number(out, settings->generated_size);
    put_number(out, settings->generated_asked);
}

static void put_tables(buffer *out, const struct host_plan *plan)
{
    buffer matches = {0};
    buffer tables = {0};

    FOR_EACH (match, plan->matches) {
        put_text(&matches, match->pattern);
        put_number(&matches, match->table);
        put_text(&matches, match->row);
    }
    put_list(out, plan->matches.count, matches);
    FOR_EACH (table, plan->tables) {
        put_text(&tables, table->name);
        put_events(&tables, table->events);
        put_stimuli(&tables, table->stimuli);
    }
    put_list(out, plan->tables.count, tables);
}

static void put_generated(buffer *out, const struct host_plan *plan)
{
    buffer kernels = {0};

    FOR_EACH (versions, plan->generated) {
        buffer items = {0};

        FOR_EACH (version, *versions) {
            size_t size = strlen(version->text) + 1;

            put_number(&items, size);
            put_number(&items, size);
            put_bytes(&items, version->text, size);
            put_number(&items, version->needs);
            put_list(&items, version->code.size, (buffer){version->code.data, version->code.size});
        }
        put_list(&kernels, versions->count, items);
        memory_free(items.items);
    }
    put_list(out, plan->generated.count, kernels);
}

static void put_board(buffer *out, const struct plan_board *board)
{
    const uint64_t numbers[] = {board->console,    board->baud,     board->place.base,
                                board->place.size, board->ram.base, board->ram.size};
    bool given = board->console || board->ram.size;
    buffer items = {0};

    for (size_t index = 0; given && index < COUNT_OF(numbers); index++)
        put_number(&items, numbers[index]);
    put_list(out, given, items);
}

static void put_field(buffer *out, const struct planned_field *planned)
{
    const struct work_field *field = &planned->field;
    buffer parts = {0};
    buffer bits = {0};
    buffer offsets = {0};

    put_bytes(&bits, field->bits.next, field->bits.count);
    FOR_EACH (offset, planned->offsets)
        put_number(&offsets, *offset);
    put_number(&parts, field->first_bit);
    put_list(&parts, bits.count, bits);
    put_list(&parts, planned->offsets.count, offsets);
    put_list(out, 3, parts);
}

static void put_work(buffer *out, const struct planned_work *work)
{
    const struct work_layout *layout = &work->layout;
    const uint32_t numbers[] = {work->repeats,     work->cold,        layout->base,
                                layout->alignment, layout->code_size, layout->size,
                                layout->function,  layout->setup};
    buffer items = {0};
    buffer fields = {0};
    buffer symbols = {0};

    for (size_t index = 0; index < COUNT_OF(numbers); index++)
        put_number(&items, numbers[index]);
    put_list(&items, work->bytes.size, (buffer){work->bytes.data, work->bytes.size});
    FOR_EACH (field, work->fields)
        put_field(&fields, field);
    put_list(&items, work->fields.count, fields);
    FOR_EACH (symbol, work->symbols) {
        put_number(&symbols, symbol->offset);
        put_text(&symbols, symbol->name);
    }
    put_list(&items, 2 * work->symbols.count, symbols);
    put_list(out, COUNT_OF(numbers) + 3, items);
}

bool plan_encode(const struct host_plan *plan, struct bytes *bytes, struct error *error)
{
    buffer out = {0};
    uint32_t header[2] = {0};

    put_bytes(&out, header, sizeof(header));
    put_settings(&out, &plan->settings);
    put_list(&out, plan->tree.size, (buffer){plan->tree.data, plan->tree.size});
    put_facts(&out, plan->facts);
    put_texts(&out, scope_terms(plan->scope));
    put_texts(&out, scope_terms(plan->remainder));
    put_tables(&out, plan);
    put_events(&out, plan->common);
    put_generated(&out, plan);
    put_board(&out, &plan->board);
    if (plan->work)
        put_work(&out, plan->work);
    else
        put_list(&out, 0, (buffer){0});
    if (out.count > PLAN_SIZE_MAX)
        return FAIL(error, "the plan is larger than %zu MiB; narrow it with --cpu or --only",
                    PLAN_SIZE_MAX / MEBIBYTE);

    header[0] = htole32((uint32_t)out.count);
    header[1] = htole32(plan_checksum(out.items + sizeof(header), out.count - sizeof(header)));
    *bytes = (struct bytes){memcpy(out.items, header, sizeof(header)), out.count};
    return true;
}
