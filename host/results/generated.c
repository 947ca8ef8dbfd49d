#include "host/results/generated.h"

#include <ctype.h>
#include <string.h>

#include "host/base/text.h"
#include "host/generate/kernels.h"

static bool is_asked_for(const char *kernel)
{
    size_t start = strlen(GENERATED_RANDOM);

    return strcmp(kernel, GENERATED_WHOLE) == 0 ||
           (strncmp(kernel, GENERATED_RANDOM, start) == 0 && isdigit((uint8_t)kernel[start]));
}

static bool met_one(const struct result *result)
{
    FOR_EACH (measurement, result->measurements)
        if (is_asked_for(measurement->kernel))
            return true;
    return false;
}

bool generated_bear_on(const struct result *failure)
{
    FOR_EACH (observation, failure->observations)
        if (observation->kernel && observation->kernel->recipe)
            return true;
    return met_one(failure);
}

/* `--random 0` asks for none. */
static const char *option_of(fact_list facts)
{
    text_list words = text_split(facts_get(facts, LOG_GENERATED_FACT) ?: "", " ");
    uint64_t count = 0;

    if (words.count < 2)
        return NULL;
    return text_to_number(words.items[1], &count) && !count ? NULL : words.items[0];
}

struct generated_use generated_use_of(const struct result_set *set)
{
    struct generated_use use = {option_of(result_set_facts(set))};

    FOR_EACH (result, set->results) {
        if (!use.option || !result_is_event(result) ||
            !(result_is_judged(result) || result->blamed))
            continue;
        if (met_one(result))
            use.judged_any = true;
        else
            text_add_once(&use.without, result->id.name);
    }
    return use;
}
