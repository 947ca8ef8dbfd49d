#include "host/plan/shard.h"

#include "host/base/text.h"
#include "wire/crc.h"

/* Leaves out what may differ between the machines of a farm. */
static bool add_digest(struct host_plan *plan, struct bytes image, struct error *error)
{
    struct host_plan essence = *plan;
    struct bytes encoded;

    essence.facts = (fact_list){0};
    essence.tree = (struct bytes){0};
    essence.settings.bare_newlines = false;
    essence.settings.tree_address = 0;
    if (!plan_encode(&essence, &encoded, error))
        return false;
    facts_set(
        &plan->facts, "plan",
        text_format("%08x%08x", crc_of(image.data, image.size),
                    crc_of(encoded.data + PLAN_HEADER_SIZE, encoded.size - PLAN_HEADER_SIZE)));
    return true;
}

/* By the place in the whole table, so that globs and --resume move no event to another shard. */
static bool owns(struct shard shard, const struct planned_event *event)
{
    return event->place % shard.count == shard.number - 1 && !(event->flags & PLAN_EVENT_PARTNER);
}

static void note_partners(struct shard shard, planned_event_list events, code_list *partners)
{
    FOR_EACH (event, events)
        if (owns(shard, event))
            FOR_EACH (code, event->partners)
                *LIST_ADD(*partners) = *code;
}

static bool is_among(code_list codes, uint64_t wanted)
{
    FOR_EACH (code, codes)
        if (*code == wanted)
            return true;
    return false;
}

/* Another shard's event stays listed, or the image would add the common event in its place. */
static void deal(struct shard shard, planned_event_list events, code_list partners)
{
    FOR_EACH (event, events) {
        if (owns(shard, event))
            continue;
        if (is_among(partners, event->code)) {
            event->flags |= PLAN_EVENT_PARTNER;
        } else {
            event->flags |= PLAN_EVENT_ELSEWHERE;
            event->kernels.count = 0;
        }
    }
}

/* A relation may reach from a table to the common events, and back. */
bool plan_shard(struct host_plan *plan, struct shard shard, struct bytes image, struct error *error)
{
    code_list of_all = {0};

    if (!add_digest(plan, image, error))
        return false;
    facts_set(&plan->facts, "shard", shard_text(shard));
    note_partners(shard, plan->common, &of_all);
    FOR_EACH (table, plan->tables) {
        code_list of_table = {0};

        note_partners(shard, plan->common, &of_table);
        note_partners(shard, table->events, &of_table);
        note_partners(shard, table->events, &of_all);
        deal(shard, table->events, of_table);
    }
    deal(shard, plan->common, of_all);
    return true;
}
