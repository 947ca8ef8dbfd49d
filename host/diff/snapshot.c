#include "host/diff/snapshot.h"

#include <string.h>

#include "host/base/text.h"
#include "host/plan/planner.h"

void snapshot_add_broken(struct snapshot_entry *entry, const char *name, const char *measured)
{
    facts_set(&entry->broken, name, measured);
    entry->broken_count++;
}

/* The statements of event-agreement are named EVENT/KERNEL. */
static text_list miscounted_events(const struct snapshot_entry *entry)
{
    text_list events = {0};

    FOR_EACH (broken, entry->broken) {
        const char *slash = strrchr(broken->name, '/');

        if (slash && !entry->event)
            *LIST_ADD(events) = text_copy(broken->name, (size_t)(slash - broken->name));
    }
    return events;
}

void snapshot_narrow(struct snapshot *snapshot, text_list only, text_list skip)
{
    bool events = false;
    bool judged_events = false;
    bool judged = false;

    FOR_EACH (entry, snapshot->entries) {
        entry->left_out =
            !plan_keeps(only, skip, entry->id, entry->event, miscounted_events(entry));
        if (entry->left_out)
            continue;
        events |= entry->event != NULL;
        judged |= entry->verdict <= VERDICT_KNOWN;
        judged_events |= entry->event && entry->verdict <= VERDICT_KNOWN;
    }
    if (only.count || skip.count)
        snapshot->nothing_judged |= events ? !judged_events : !judged;
}

static struct snapshot_entry entry_of_result(const struct result *result)
{
    struct snapshot_entry entry = {
        .id = result->id,
        .event = result->event,
        .verdict = result->verdict,
        .strength = result->strength ? strength_name(result->strength) : "",
        .reason = result->reason,
        .choices = text_join(result->choices, ", "),
    };

    FOR_EACH (observation, result->observations)
        if (!observation->held)
            snapshot_add_broken(&entry, observation->what, observation->measured);
    FOR_EACH (measurement, result->measurements)
        *LIST_ADD(entry.rates) = (struct snapshot_rate){measurement->kernel, measurement->per_pass};
    return entry;
}

struct snapshot snapshot_of_report(const struct report *report)
{
    struct snapshot snapshot = {.facts = report->log->facts,
                                .damage = report->damage,
                                .nothing_judged = report->status == EXIT_NOTHING_JUDGED};

    FOR_EACH (result, report->results)
        *LIST_ADD(snapshot.entries) = entry_of_result(result);
    return snapshot;
}
