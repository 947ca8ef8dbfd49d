#include "host/judge/doubts.h"

#include <string.h>

#include "host/base/text.h"

/* NULL if it was measured on several. */
static const char *only_counter(const struct result *event)
{
    const char *only = NULL;

    FOR_EACH (measurement, event->measurements) {
        FOR_EACH (counter, measurement->counters) {
            if (only && strcmp(only, *counter) != 0)
                return NULL;
            only = *counter;
        }
    }
    return only;
}

static struct result *failure_of(result_list results, const char *counter, uint32_t core)
{
    FOR_EACH (result, results)
        if (result->verdict == VERDICT_FAIL && !result->event && result->core == core &&
            strcmp(result->counter, counter) == 0)
            return result;
    return NULL;
}

void doubts_apply(result_list *results)
{
    FOR_EACH (result, *results) {
        const char *counter = result->verdict == VERDICT_FAIL ? only_counter(result) : NULL;
        struct result *failure = counter ? failure_of(*results, counter, result->core) : NULL;

        if (!failure)
            continue;
        *LIST_ADD(failure->miscounted) = result->event;
        result->verdict = VERDICT_UNCHECKED;
        result->reason =
            text_format("it %s, but its only counter fails %s", result->reason, failure->id);
        result->strength = STRENGTH_NONE;
        result->observations = (observation_list){0};
        result->repeat = NULL;
    }
}
