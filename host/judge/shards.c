#include "host/judge/shards.h"

#include <stdlib.h>
#include <string.h>

#include "host/judge/errata.h"

void shards_add_report(struct report *whole, const struct report *part)
{
    FOR_EACH (result, part->results)
        *LIST_ADD(whole->results) = *result;
    FOR_EACH (use, part->errata)
        if (use->shown)
            errata_note_shown(whole, use);
    whole->blocked |= part->blocked;
}

/* Events by code, then checks by id. Of two with one id, a failure comes first. */
static int compare_results(const void *left, const void *right)
{
    const struct result *one = left;
    const struct result *other = right;
    int by_id = strverscmp(one->id, other->id);

    if (!one->event != !other->event)
        return one->event ? -1 : 1;
    if (one->code != other->code)
        return one->code < other->code ? -1 : 1;
    return by_id ? by_id : (other->verdict == VERDICT_FAIL) - (one->verdict == VERDICT_FAIL);
}

/* Any shard's events may accuse a counter in its one result of pmu/event-agreement. */
void shards_join_results(struct report *whole)
{
    result_list joined = {0};
    struct result *last = NULL;

    if (whole->results.count)
        qsort(whole->results.items, whole->results.count, sizeof(*last), compare_results);
    FOR_EACH (result, whole->results) {
        if (!last || strcmp(last->id, result->id) != 0) {
            *(last = LIST_ADD(joined)) = *result;
            continue;
        }
        FOR_EACH (observation, result->observations)
            *LIST_ADD(last->observations) = *observation;
        FOR_EACH (name, result->miscounted)
            *LIST_ADD(last->miscounted) = *name;
        FOR_EACH (id, result->errata)
            errata_name_once(last, *id);
    }
    whole->results = joined;
}
