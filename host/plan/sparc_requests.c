#include "host/plan/sparc_requests.h"

#include <string.h>

#include "host/base/text.h"
#include "host/plan/planner.h"
#include "host/tables/sparc_fields.h"

static bool selects(text_list only, text_list skip, const char *name)
{
    return plan_selects(only, skip, text_format("event/%s/cpu0", name), name);
}

/* Where the chip is not known yet, the driver refuses what that chip lacks. */
static enum sun4v_chip chip_of(const struct sparc_request *request, const struct table *table)
{
    if (request->chosen && strcmp(table->name, "sun/t2") == 0)
        return SUN4V_T2;
    return request->chosen && strcmp(table->name, "sun/t2-plus") == 0 ? SUN4V_T2_PLUS : SUN4V_T3;
}

static bool add_attributes(text_list attributes, enum sun4v_chip chip, const char *place,
                           struct table_event *event, struct error *error)
{
    FOR_EACH (attribute, attributes) {
        const char *refusal = sparc_add_attribute(*attribute, chip, &event->fields.code);

        if (refusal)
            return FAIL(error, "%s: %s: %s", place, event->name, refusal);
    }
    return true;
}

static bool refine(const struct sparc_request *request, const struct table *table,
                   struct table_event *event, struct error *error)
{
    enum sun4v_chip chip = chip_of(request, table);

    if (event->attributes.count &&
        !add_attributes(event->attributes, chip, table_event_place(event), event, error))
        return false;
    if (!request->attributes.count || !selects(request->only, request->skip, event->name))
        return true;
    if (!table->arch || strcmp(table->arch, "sun4v") != 0)
        return FAIL(error, "--attribute: %s: only the T-series has attributes", event->name);
    return add_attributes(text_split(text_join(request->attributes, ","), ","), chip, "--attribute",
                          event, error);
}

static bool has_event(const struct table *table, const char *name)
{
    FOR_EACH (event, table->events)
        if (strcasecmp(event->name, name) == 0)
            return true;
    return false;
}

/* A glob must spell out PAPI, or `*` would measure each such event twice. */
static bool asks_for(const struct sparc_request *request, const char *generic)
{
    FOR_EACH (glob, request->only)
        if (strcasestr(*glob, "PAPI") && selects((text_list){glob, 1}, request->skip, generic))
            return true;
    return false;
}

static bool add_generics(const struct sparc_request *request, struct table *table,
                         struct table_event event, struct error *error)
{
    text_list names = event.generic_names;

    event.description = text_format("%s. %s", event.name, event.description);
    event.generic_names = (text_list){0};
    FOR_EACH (name, names) {
        if (!asks_for(request, *name) || has_event(table, *name))
            continue;
        if (request->attributes.count || event.attributes.count)
            return FAIL(error, "%s is a generic name, which takes no attributes", *name);
        event.name = *name;
        *LIST_ADD(table->events) = event;
    }
    return true;
}

bool sparc_request_apply(const struct sparc_request *request, struct table *table,
                         struct error *error)
{
    for (size_t index = 0, count = table->events.count; index < count; index++)
        if (!refine(request, table, &table->events.items[index], error) ||
            (table->events.items[index].generic_names.count &&
             !add_generics(request, table, table->events.items[index], error)))
            return false;
    return true;
}
