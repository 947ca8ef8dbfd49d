#include "host/diff/snapshot.h"

#include "host/base/text.h"

void snapshot_add_broken(struct snapshot_entry *entry, const char *name, const char *measured)
{
    facts_set(&entry->broken, name, measured);
    entry->broken_count++;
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
