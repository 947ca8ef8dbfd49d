#include "host/tables/x86_cores.h"

#include <ctype.h>
#include <string.h>

#include "host/base/text.h"
#include "wire/pattern.h"

#define STEPPING "(-[[:xdigit:]]+)?"

/*
 * An id ends with the core's type and native model, where CPUID leaf 0x1a gives them. The first fit
 * wins. A part with its small cores fused off may give none.
 */
static const struct core_type {
    const char *unit;
    const char *ending;
} core_types[] = {
    {"cpu_lowpower", STEPPING "-atom2"},
    {"cpu_atom", STEPPING "-atom.*"},
    {"cpu_core", STEPPING "(-core.*)?"},
};

/* One table of the new set, and where it came from. */
struct part {
    size_t whole;
    const char *ending;
};

typedef LIST(struct part) part_list;

const char *x86_core_type(const char *unit)
{
    for (size_t index = 0; unit && index < COUNT_OF(core_types); index++)
        if (strcasecmp(unit, core_types[index].unit) == 0)
            return core_types[index].unit;
    return NULL;
}

const char *x86_take_core_type(const char **cpu)
{
    const char *slash = *cpu ? strrchr(*cpu, '/') : NULL;
    const char *type = *cpu ? x86_core_type(text_trim(slash ? slash + 1 : *cpu)) : NULL;

    if (type)
        *cpu = slash ? text_copy(*cpu, (size_t)(slash - *cpu)) : NULL;
    return type;
}

bool x86_is_id(const char *id)
{
    return strcasestr(id, "GenuineIntel") || strcasestr(id, "AuthenticAMD") ||
           strcasestr(id, "HygonGenuine") || strcasestr(id, "CentaurHauls");
}

const char *x86_read_id(const char *id, const char **pattern)
{
    char *copy = text_copy(id, strlen(id));
    char *numbers = strchr(copy, '-');
    bool in_class = false;

    if (!numbers || strcasestr(id, "0x"))
        return "an x86 id is VENDOR-FAMILY-MODEL, like GenuineIntel-6-5E";

    /* An image prints hexadecimal in upper case. */
    for (char *next = numbers; *next; next++) {
        in_class ^= *next == ':';
        if (!in_class && isxdigit((unsigned char)*next) && !x86_is_id(next))
            *next = (char)toupper((unsigned char)*next);
    }
    *pattern = text_format("(%s)", copy);
    return pattern_check(*pattern);
}

/* The events of that type of core, with those that name none. Empty if there are only those. */
static struct table part_of(const struct table *whole, const char *unit)
{
    struct table part = *whole;
    bool found = false;

    part.name = text_format("%s/%s", whole->name, unit);
    part.events.items = NULL;
    part.events.count = 0;
    FOR_EACH (event, whole->events) {
        found |= event->core_type == unit;
        if (!event->core_type || event->core_type == unit)
            *LIST_ADD(part.events) = *event;
    }
    return found ? part : (struct table){0};
}

static void add_parts(const struct table_set *set, size_t whole, const char *wanted,
                      struct table_set *split, part_list *parts)
{
    const struct table *table = &set->tables.items[whole];
    bool x86 = table->arch && strcmp(table->arch, "x86") == 0;
    size_t before = parts->count;

    for (size_t index = 0; x86 && index < COUNT_OF(core_types); index++) {
        struct table part = part_of(table, core_types[index].unit);

        if (part.events.count && (!wanted || wanted == core_types[index].unit)) {
            *LIST_ADD(split->tables) = part;
            *LIST_ADD(*parts) = (struct part){whole, core_types[index].ending};
        }
    }
    if (parts->count == before && !wanted) {
        *LIST_ADD(split->tables) = *table;
        *LIST_ADD(*parts) = (struct part){whole, x86 ? "(-.+)?" : ""};
    }
}

bool x86_split_tables(struct table_set *set, const char *wanted, struct error *error)
{
    struct table_set split = {0};
    part_list parts = {0};

    for (size_t whole = 0; whole < set->tables.count; whole++)
        add_parts(set, whole, wanted, &split, &parts);
    if (parts.count == 0)
        return FAIL(error, "no event of that table has the Unit %s", wanted);

    /* Even a table that was named leaves the image to pick the type of core. */
    split.chosen = set->chosen && parts.count == 1;
    if (set->chosen && !split.chosen)
        *LIST_ADD(set->matches) = (struct table_match){"[^-]+-[^-]+-[^-]+", 0};
    FOR_EACH (match, set->matches)
        FOR_EACH (part, parts)
            if (part->whole == match->table)
                *LIST_ADD(split.matches) =
                    (struct table_match){text_format("%s%s", match->pattern, part->ending),
                                         (size_t)(part - parts.items)};
    *set = split;
    return true;
}
