#include "host/results/result.h"

#include <stdlib.h>
#include <string.h>

#include "host/base/text.h"

const char *verdict_name(enum verdict verdict)
{
    static const char *const names[VERDICT_COUNT] = {"pass", "fail", "known", "skip", "unchecked"};

    return names[verdict];
}

struct result result_open(struct result_id id)
{
    return (struct result){.id = id, .name = result_id_text(id)};
}

struct result result_unchecked(struct result result, enum shortfall shortfall, const char *reason)
{
    result.verdict = VERDICT_UNCHECKED;
    result.shortfall = shortfall;
    result.reason = reason;
    result.strength = STRENGTH_NONE;
    result.observations = (observation_list){0};
    result.errata = result.resembles = (text_list){0};
    return result;
}

/* The observation is called EVENT/KERNEL, and an event's name may hold slashes. */
struct result_id result_miscounted_event(const struct result *agreement,
                                         const struct observation *observation)
{
    const char *slash = strrchr(observation->what, '/') ?: observation->what;

    return (struct result_id){text_copy(observation->what, (size_t)(slash - observation->what)),
                              NULL, agreement->id.core};
}

static size_t count_below(result_list results, uint64_t core)
{
    size_t low = 0;

    for (size_t high = results.count; low < high;) {
        size_t middle = low + (high - low) / 2;

        if (results.items[middle].id.core < core)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

result_list results_of_core(result_list results, uint32_t core)
{
    size_t first = count_below(results, core);
    size_t count = count_below(results, (uint64_t)core + 1) - first;

    return count ? (result_list){results.items + first, count} : (result_list){0};
}

static int compare_with_name(const void *name, const void *item)
{
    return strcmp(name, (*(const struct result *const *)item)->name);
}

static int compare_results(const void *left, const void *right)
{
    const struct result *one = *(const struct result *const *)left;
    const struct result *other = *(const struct result *const *)right;

    return strcmp(one->name, other->name) ?: (one > other) - (one < other);
}

result_index results_index(result_list results)
{
    result_index index = {0};

    FOR_EACH (result, results)
        *LIST_ADD(index) = result;
    if (index.count)
        qsort(index.items, index.count, sizeof(void *), compare_results);
    return index;
}

const struct result *results_find(result_index index, const char *name)
{
    const struct result *const *found =
        index.count ? bsearch(name, index.items, index.count, sizeof(void *), compare_with_name)
                    : NULL;

    return found ? *found : NULL;
}

const char *observation_measured_text(const struct observation *observation)
{
    return observation->detail ? text_format("%s, %s", observation->measured, observation->detail)
                               : observation->measured;
}
