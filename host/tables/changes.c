#include "host/tables/changes.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "host/base/text.h"
#include "host/tables/encoding.h"

struct item {
    const struct table_event *event;
    const char *code;
    struct item *partner; /* on the other side */
};

/* One table's items in its own order, and sorted. */
struct side {
    LIST(struct item) items;
    struct item **sorted;
};

typedef const char *item_key(const struct item *item);

static const char *name_of(const struct item *item)
{
    return item->event->name;
}

static const char *code_of(const struct item *item)
{
    return item->code;
}

static struct side side_of(const struct table *table)
{
    struct side side = {.sorted = memory_allocate(table->events.count * sizeof(void *))};

    FOR_EACH (event, table->events)
        *LIST_ADD(side.items) = (struct item){event, encoding_text(&event->fields), NULL};
    return side;
}

static int compare_items(const void *left, const void *right, void *context)
{
    const struct item *one = *(struct item *const *)left, *other = *(struct item *const *)right;
    item_key *key = *(item_key **)context;

    return strcasecmp(key(one), key(other)) ?: (one > other) - (one < other);
}

/* Sorts the items that have no partner yet, and returns their number. */
static size_t sort_single(struct side *side, item_key *key)
{
    size_t count = 0;

    FOR_EACH (item, side->items)
        if (!item->partner)
            side->sorted[count++] = item;
    qsort_r(side->sorted, count, sizeof(void *), compare_items, &key);
    return count;
}

static void pair_by(struct side *old, struct side *new, item_key *key)
{
    size_t old_count = sort_single(old, key), new_count = sort_single(new, key);

    for (size_t left = 0, right = 0; left < old_count && right < new_count;) {
        struct item *one = old->sorted[left], *other = new->sorted[right];
        int order = strcasecmp(key(one), key(other));

        if (order == 0) {
            one->partner = other;
            other->partner = one;
        }
        left += order <= 0;
        right += order >= 0;
    }
}

static void note(text_list *notes, const char *what, const char *old, const char *new)
{
    if (strcmp(old, new) != 0)
        *LIST_ADD(*notes) = text_format("%s %s -> %s", what, old, new);
}

static const char *hex_or_none(uint64_t value)
{
    return value ? text_format("0x%" PRIx64, value) : "none";
}

static const char *alterations(const struct table_event *old, const struct table_event *new)
{
    const struct pmu_event_fields *one = &old->fields, *other = &new->fields;
    text_list notes = {0};

    if (((one->code | other->code) & PMU_CODE_FIXED) == 0)
        note(&notes, "counters", encoding_counters_text(one->counters),
             encoding_counters_text(other->counters));
    if (one->code == other->code)
        note(&notes, "second code", hex_or_none(one->x86.second_selector),
             hex_or_none(other->x86.second_selector));
    note(&notes, "SbiEvent", hex_or_none(one->sbi_event), hex_or_none(other->sbi_event));
    note(&notes, "Counts", old->counts ?: "none", new->counts ?: "none");
    return text_join(notes, "; ");
}

/* CHANGE_KIND_COUNT if there is none. */
static struct change change_of(const struct item *old)
{
    const struct item *new = old->partner;

    if (!new)
        return (struct change){CHANGE_REMOVED, old->event, NULL, ""};

    struct change change = {CHANGE_KIND_COUNT, old->event, new->event,
                            alterations(old->event, new->event)};
    if (strcmp(old->code, new->code) != 0)
        change.kind = CHANGE_RECODED;
    else if (strcasecmp(name_of(old), name_of(new)) != 0)
        change.kind = CHANGE_RENAMED;
    else if (*change.detail)
        change.kind = CHANGE_ALTERED;
    else if (strcmp(old->event->description, new->event->description) != 0)
        change.kind = CHANGE_REWORDED;
    return change;
}

struct changes changes_between(const struct table *old, const struct table *new)
{
    struct side before = side_of(old), after = side_of(new);
    struct changes changes = {0};

    pair_by(&before, &after, name_of);
    pair_by(&before, &after, code_of);
    FOR_EACH (item, before.items) {
        struct change change = change_of(item);

        if (change.kind == CHANGE_KIND_COUNT)
            changes.same++;
        else
            *LIST_ADD(changes.list) = change;
    }
    FOR_EACH (item, after.items)
        if (!item->partner)
            *LIST_ADD(changes.list) = (struct change){CHANGE_ADDED, NULL, item->event, ""};
    return changes;
}
