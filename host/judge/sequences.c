#include "host/judge/sequences.h"

#include <string.h>

#include "host/generate/kernels.h"
#include "wire/glob.h"

/* NULL if it names a form that this version lacks. */
static struct failing_sequence *sequence_of(const struct form_table *forms, fact_list facts,
                                            const struct observation *observation)
{
    struct failing_sequence *sequence = memory_allocate(sizeof(*sequence));
    piece_list pieces;

    if (!sequence_parse(forms, observation->kernel->recipe, &pieces, &(struct error){0}))
        return NULL;
    *sequence = (struct failing_sequence){
        .observation = *observation,
        .recipe = sequence_recipe(pieces),
        .instructions = sequence_listing(forms, pieces),
        .is_shortest = strcmp(observation->what, GENERATED_WHOLE) == 0,
    };
    if (sequence->is_shortest && strcmp(facts_get(facts, "evidence") ?: "", "rtl") == 0)
        sequence->window = observation->window;
    return sequence;
}

struct failing_sequence *sequence_of_failure(const struct form_table *forms, fact_list facts,
                                             const struct result *failure)
{
    struct failing_sequence *shortest = NULL;

    FOR_EACH (observation, failure->observations) {
        if (observation->covered)
            continue;
        if (!observation->kernel->recipe && !facts_get(facts, LOG_GENERATED_FACT))
            return NULL;

        struct failing_sequence *own =
            observation->kernel->recipe ? sequence_of(forms, facts, observation) : NULL;
        if (own && result_sequence_is_shorter(own, shortest))
            shortest = own;
    }
    return shortest;
}

bool sequence_needs_random(fact_list facts, const struct result *failure)
{
    if (failure->sequence || facts_get(facts, LOG_GENERATED_FACT))
        return false;
    FOR_EACH (measurement, failure->measurements)
        if (glob_matches(GENERATED_DENSE "*", measurement->kernel))
            return true;
    return false;
}

void sequences_take_shorter(result_list results, result_list of_round)
{
    FOR_EACH (found, of_round) {
        if (!found->sequence)
            continue;
        FOR_EACH (result, results)
            if (result->verdict == VERDICT_FAIL && strcmp(result->name, found->name) == 0 &&
                !(result->sequence &&
                  result_sequence_is_shorter(result->sequence, found->sequence)))
                result->sequence = found->sequence;
    }
}
