#include "wire/plan.h"

#define MORE_FOLLOWS 0x80U
#define BITS_A_BYTE  7U
#define WORD         4U

static uint32_t read_word(const uint8_t *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

/* The step of Jenkins's one-at-a-time hash, on words. It costs a simulator a quarter of a CRC. */
static uint32_t mix(uint32_t sum, uint32_t word)
{
    sum += word;
    sum += sum << 10;
    return sum ^ sum >> 6;
}

uint32_t plan_checksum(const uint8_t *bytes, size_t size)
{
    const uint8_t *end = bytes + size / WORD * WORD;
    uint32_t sum = (uint32_t)size;

    if ((uintptr_t)bytes % WORD == 0) {
#pragma GCC unroll 4
        for (; bytes != end; bytes += WORD)
            sum = mix(sum, read_word(__builtin_assume_aligned(bytes, WORD)));
    }
    for (; bytes != end; bytes += WORD)
        sum = mix(sum, read_word(bytes));
    for (size %= WORD; size; size--)
        sum = mix(sum, *bytes++);
    return sum;
}

static uint64_t read_number(const uint8_t **next)
{
    const uint8_t *first = *next;
    const uint8_t *last = first;

    while (*last & MORE_FOLLOWS)
        last++;
    *next = last + 1;

    uint64_t value = *last;
    while (last != first)
        value = value * MORE_FOLLOWS + *--last % MORE_FOLLOWS;
    return value;
}

static uint32_t read_small(const uint8_t **next)
{
    const uint8_t *byte = *next;
    uint32_t value = *byte % MORE_FOLLOWS;

    for (uint32_t shift = BITS_A_BYTE; *byte++ & MORE_FOLLOWS; shift += BITS_A_BYTE)
        value |= *byte % MORE_FOLLOWS << shift % 32;
    *next = byte;
    return value;
}

static const char *read_text(const uint8_t **next)
{
    const uint8_t *text = *next;
    const uint8_t *end = text;

    while (*end)
        end++;
    *next = end + 1;
    return (const char *)text;
}

static struct plan_list read_list(const uint8_t **next)
{
    uint32_t count = read_small(next);
    uint32_t size = read_small(next);
    struct plan_list list = {count, *next};

    *next += size;
    return list;
}

static struct scope read_scope(const uint8_t **next)
{
    struct plan_list terms = read_list(next);

    return (struct scope){terms.count, (const char *)terms.next};
}

static void read_encoding(const uint8_t **next, struct pmu_event *event)
{
    event->choice_count = read_small(next);
    for (uint32_t index = 0; index < event->choice_count; index++) {
        struct pmu_choice *choice = &event->choices[index];

        choice->counters = read_number(next);
        choice->selector = read_number(next);
        choice->extra_value = read_number(next);
        choice->extra_register = read_small(next);
    }
}

static void read_settings(const uint8_t **next, struct plan_settings *settings)
{
    settings->length_count = read_small(next);
    for (uint32_t index = 0; index < settings->length_count; index++)
        settings->lengths[index] = read_small(next);
    for (uint32_t index = 0; index < PLAN_SIZE_COUNT; index++)
        settings->geometry[index] = read_small(next);
    settings->mode = read_small(next);
    settings->brief = read_small(next);
    settings->steady = read_small(next);
    settings->bare_newlines = read_small(next);
    settings->compact = read_small(next);
    settings->tree_address = read_number(next);
    settings->generated_size = read_small(next);
    settings->generated_asked = read_small(next);
}

static void read_range(const uint8_t **next, struct plan_range *range)
{
    range->base = read_number(next);
    range->size = read_number(next);
}

static void read_board(struct plan_list list, struct plan_board *board)
{
    if (!list.count)
        return;
    board->console = read_small(&list.next);
    board->baud = read_small(&list.next);
    read_range(&list.next, &board->place);
    read_range(&list.next, &board->ram);
}

bool plan_open(struct plan *plan, const uint8_t *data)
{
    uint32_t size = read_word(data);
    const uint8_t *next = data + PLAN_HEADER_SIZE;

    *plan = (struct plan){0};
    if (size <= PLAN_HEADER_SIZE || size > PLAN_SIZE_MAX ||
        plan_checksum(next, size - PLAN_HEADER_SIZE) != read_word(data + sizeof(uint32_t)))
        return false;

    plan->size = size;
    read_settings(&next, &plan->settings);
    plan->tree = read_list(&next);
    plan->facts = read_list(&next);
    plan->scope = read_scope(&next);
    plan->remainder = read_scope(&next);
    plan->matches = read_list(&next);
    plan->tables = read_list(&next);
    plan->common = read_list(&next);
    plan->generated = read_list(&next);
    read_board(read_list(&next), &plan->board);
    plan->work = read_list(&next);
    return true;
}

uint64_t plan_take_code(struct plan_list *list)
{
    list->count--;
    return read_number(&list->next);
}

uint32_t plan_take_number(struct plan_list *list)
{
    list->count--;
    return read_small(&list->next);
}

const char *plan_take_text(struct plan_list *list)
{
    list->count--;
    return read_text(&list->next);
}

const char *plan_take_match(struct plan_list *list, uint32_t *table, const char **row)
{
    const char *pattern = plan_take_text(list);

    *table = read_small(&list->next);
    *row = read_text(&list->next);
    return pattern;
}

void plan_take_table(struct plan_list *list, struct plan_table *table)
{
    table->name = plan_take_text(list);
    table->events = read_list(&list->next);
    table->stimuli = read_list(&list->next);
}

void plan_take_event(struct plan_list *list, struct plan_event *event)
{
    event->name = plan_take_text(list);
    event->code = read_number(&list->next);
    event->flags = read_small(&list->next);
    event->counts = read_text(&list->next);
    event->errata = event->flags & PLAN_EVENT_ERRATA ? read_text(&list->next) : "";
    read_encoding(&list->next, &event->encoding);
    event->kernels = read_list(&list->next);
    event->partners = read_list(&list->next);
    event->glances =
        event->flags & PLAN_EVENT_GLANCES ? read_list(&list->next) : (struct plan_list){0};
}

void plan_take_kernel(struct plan_list *list, struct plan_kernel *kernel)
{
    kernel->number = plan_take_number(list);
    list->count++;
    kernel->forecast = plan_take_number(list);
}

struct plan_list plan_take_list(struct plan_list *list)
{
    list->count--;
    return read_list(&list->next);
}

void plan_take_version(struct plan_list *list, struct plan_code *version)
{
    version->text = (const char *)plan_take_list(list).next;
    version->needs = read_small(&list->next);
    version->bytes = read_list(&list->next);
}

void plan_take_stimulus(struct plan_list *list, struct plan_stimulus *stimulus)
{
    stimulus->flags = plan_take_number(list);
    stimulus->kernel = read_small(&list->next);
    stimulus->per_pass = read_small(&list->next);
    read_encoding(&list->next, &stimulus->encoding);
}

bool plan_has_kernel(const struct plan_event *event, uint32_t number)
{
    struct plan_kernel kernel;

    for (struct plan_list kernels = event->kernels; kernels.count;) {
        plan_take_kernel(&kernels, &kernel);
        if (kernel.number == number)
            return true;
    }
    return false;
}
