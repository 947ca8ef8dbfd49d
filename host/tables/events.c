#include "host/tables/events.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "host/base/text.h"
#include "host/tables/fields.h"
#include "host/tables/sparc_fields.h"
#include "host/tables/tree.h"
#include "host/tables/x86_cores.h"
#include "host/tables/x86_fields.h"

bool events_leave_out(const struct entry *entry)
{
    const char *unit = entry->values[KEY_UNIT];
    bool metric = entry->values[KEY_METRIC_NAME] || entry->values[KEY_METRIC_EXPR];

    if (!entry_unit_is_core(unit))
        return true;

    /* An entry with a Unit and no name gives the number of that unit's counters. */
    return (metric ||
            (unit && !entry->values[KEY_ARCH_STD_EVENT] && !entry->values[KEY_EVENT_CODE])) &&
           !entry->values[KEY_EVENT_NAME];
}

static void count_left_out(const struct entry *entry, struct table *table)
{
    if (entry->values[KEY_EVENT_NAME])
        table->uncore_events++;
    else if (entry->values[KEY_METRIC_NAME] || entry->values[KEY_METRIC_EXPR])
        table->metrics++;
}

/* A name goes into log records and result ids as it is. */
static bool check_name(const struct entry *entry, struct error *error)
{
    const char *name = entry->values[KEY_EVENT_NAME];

    if (!name)
        return FAIL_AT(error, entry, "the entry has no EventName or ArchStdEvent");
    if (strlen(name) > TABLE_NAME_MAX)
        return FAIL_AT(error, entry, "EventName is longer than %d characters", TABLE_NAME_MAX);
    for (const char *next = name; *next; next++)
        if (*next <= ' ' || *next > '~' || strchr("\"'\\/", *next))
            return FAIL_AT(error, entry,
                           "EventName \"%s\" must be ASCII without spaces, quotes or slashes",
                           name);
    return true;
}

/* On one line, with single spaces. The text has none at either end. */
static const char *describe(const struct entry *entry)
{
    const char *text =
        entry->values[KEY_BRIEF_DESCRIPTION] ?: entry->values[KEY_PUBLIC_DESCRIPTION] ?: "";
    char *line = memory_allocate(strlen(text) + 1);

    for (char *end = line; *text; text++) {
        if (!isspace((unsigned char)*text))
            *end++ = *text;
        else if (!isspace((unsigned char)text[1]))
            *end++ = ' ';
    }
    return line;
}

bool events_convert(const struct entry *entry, const char *arch, struct table_event *event,
                    struct error *error)
{
    *event = (struct table_event){
        .name = entry->values[KEY_EVENT_NAME],
        .description = describe(entry),
        .counts = entry->values[KEY_COUNTS],
        .core_type = x86_core_type(entry->values[KEY_UNIT]),
        .file = entry->file,
        .line = entry->line,
    };
    bool x86 = arch && strcmp(arch, "x86") == 0;

    if (sparc_is_arch(arch))
        return check_name(entry, error) && sparc_fields_read(entry, arch, event, error);
    return check_name(entry, error) &&
           (x86 ? x86_fields_read : fields_read)(entry, &event->fields, error);
}

static bool add_event(struct table *table, const struct entry *entry, struct error *error)
{
    if (table->events.count == TABLE_EVENTS_MAX)
        return FAIL_AT(error, entry, "a table holds at most %d events", TABLE_EVENTS_MAX);
    return events_convert(entry, table->arch, LIST_ADD(table->events), error);
}

static int compare_by_name_then_order(const void *left, const void *right)
{
    const struct table_event *one = *(const struct table_event *const *)left;
    const struct table_event *other = *(const struct table_event *const *)right;
    int order = strcasecmp(one->name, other->name);

    if (!order)
        order = strcmp(one->core_type ?: "", other->core_type ?: "");
    return order ?: (one > other) - (one < other);
}

static bool check_unique(struct table *table, struct error *error)
{
    LIST(const struct table_event *) sorted = {0};

    FOR_EACH (event, table->events)
        *LIST_ADD(sorted) = event;
    if (sorted.items)
        qsort(sorted.items, sorted.count, sizeof(void *), compare_by_name_then_order);

    for (size_t index = 1; index < sorted.count; index++) {
        const struct table_event *first = sorted.items[index - 1];
        const struct table_event *again = sorted.items[index];

        if (strcasecmp(first->name, again->name) == 0 &&
            (!first->core_type || first->core_type == again->core_type))
            return FAIL_AT(error, again, "the name %s is already used at %s", again->name,
                           table_event_place(first));
    }
    return true;
}

const char *events_arch(const char *arch, entry_list entries)
{
    FOR_EACH (entry, entries)
        if (!arch && !events_leave_out(entry) && x86_fields_first_key(entry) != KEY_COUNT)
            arch = "x86";
    return arch;
}

/* Arm's files do not tell the two execution states apart, whose event numbers are the same. */
bool events_check_arch(const char *path, const char *stated, const char *arch, struct error *error)
{
    return !stated || !arch || strncmp(stated, arch, strlen("arm")) == 0 ||
           FAIL(error, "%s: a table for %s, and one for %s is needed", path, stated, arch);
}

bool events_read(const char *path, struct standard *standard, struct table *table,
                 struct error *error)
{
    text_list files = tree_table_files(path);
    entry_list entries = {0};
    const char *stated = NULL;

    if (!entries_read(files, &entries, &stated, error) ||
        !events_check_arch(path, stated, table->arch, error))
        return false;

    table->arch = events_arch(table->arch ?: stated, entries);
    FOR_EACH (entry, entries) {
        if (!events_leave_out(entry) && !standard_resolve(standard, entry, error))
            return false;
        if (events_leave_out(entry))
            count_left_out(entry, table);
        else if (!add_event(table, entry, error))
            return false;
    }
    if (table->events.count == 0)
        return FAIL(error, "%s%s: no events%s", files.count == 1 ? files.items[0] : path,
                    files.count == 1 ? ":1" : "",
                    entries.count ? " of a core, only metrics or events with a Unit" : "");
    return check_unique(table, error);
}
