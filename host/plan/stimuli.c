/* Picks the events of a table that can make its counters count for the checks of mechanics. */
#include <string.h>

#include "host/plan/planner.h"

/* Of one sort: for the same counters, with the same flags. A few, in case some are broken. */
#define ALIKE_MAX 3

/* Events that may be silent are a sort of their own, lest they take the place of all that count. */
struct sort {
    uint64_t kind; /* of the code */
    bool may_be_silent;
};

struct picker {
    signature_list kernels;
    size_t instructions;
    stimulus_list stimuli;
    LIST(struct sort) sorts; /* of each stimulus */
};

static struct amount value_in(const struct clause *clause, const struct signature *kernel)
{
    return expression_value(&clause->expression, kernel, EXPRESSION_ANY_CHOICE, NULL);
}

/* A screening kernel runs on any core. Failing that, take the first that was written for it. */
static const struct signature *find_mover(const struct picker *picker, const struct clause *clause)
{
    const struct signature *best = NULL;
    int best_rank = 0;

    FOR_EACH (kernel, picker->kernels) {
        struct amount amount = value_in(clause, kernel);
        int rank = strcmp(kernel->name, "alu") == 0                ? 3
                   : expression_wants(&clause->expression, kernel) ? 1
                                                                   : 0;

        if (kernel->screens && rank < 2 && clause->kind != CLAUSE_FOLLOWS)
            rank = 2;
        if (amount.known && amount.low > 0 && rank > best_rank && !kernel->is_for_rtl) {
            best = kernel;
            best_rank = rank;
        }
    }
    return best;
}

static uint32_t flags_of(const struct picker *picker, const struct clause *clause,
                         const struct signature *mover)
{
    const struct term *first = clause->expression.terms.items;
    uint32_t flags = 0;

    if (clause_strength(clause) == STRENGTH_EXACT && amount_is_whole(value_in(clause, mover))) {
        flags |= PLAN_STIMULUS_EXACT;
        if (first->quantity == picker->instructions && first->factor == 1)
            flags |= PLAN_STIMULUS_INSTRUCTIONS;
    }
    FOR_EACH (kernel, picker->kernels)
        if (strcmp(kernel->name, "alu") == 0 && value_in(clause, kernel).known &&
            value_in(clause, kernel).high == 0)
            flags |= PLAN_STIMULUS_SELECTIVE;
    return flags;
}

static bool has_room(const struct picker *picker, const struct plan_stimulus *stimulus,
                     struct sort sort)
{
    size_t alike = 0;

    for (size_t index = 0; index < picker->stimuli.count; index++) {
        const struct plan_stimulus *other = &picker->stimuli.items[index];

        alike += other->flags == stimulus->flags && picker->sorts.items[index].kind == sort.kind &&
                 picker->sorts.items[index].may_be_silent == sort.may_be_silent &&
                 other->encoding.choices[0].counters == stimulus->encoding.choices[0].counters;
    }
    return alike < ALIKE_MAX && picker->stimuli.count < PLAN_STIMULI_MAX;
}

/* Takes the event if its first provoking clause gives the flags in `mask` as `wanted`. */
static void consider(struct picker *picker, const struct candidate *candidate, uint32_t mask,
                     uint32_t wanted)
{
    struct sort sort = {candidate->event.code & PMU_CODE_KIND,
                        candidate->expectation->may_be_silent};

    FOR_EACH (clause, candidate->expectation->clauses) {
        const struct signature *mover =
            clause->kind == CLAUSE_AT_MOST ? NULL : find_mover(picker, clause);

        if (!mover)
            continue;

        struct plan_stimulus stimulus = {.flags = flags_of(picker, clause, mover),
                                         .kernel = (uint32_t)(mover - picker->kernels.items),
                                         .encoding = candidate->event.encoding};
        if (stimulus.flags & PLAN_STIMULUS_EXACT)
            stimulus.per_pass = (uint32_t)value_in(clause, mover).low;
        if ((stimulus.flags & mask) == wanted && has_room(picker, &stimulus, sort)) {
            *LIST_ADD(picker->stimuli) = stimulus;
            *LIST_ADD(picker->sorts) = sort;
        }
        return;
    }
}

stimulus_list plan_stimuli(candidate_list candidates, signature_list kernels, size_t instructions)
{
    const uint32_t mask = PLAN_STIMULUS_EXACT | PLAN_STIMULUS_INSTRUCTIONS;
    const uint32_t best_first[] = {mask, PLAN_STIMULUS_EXACT, 0};
    struct picker picker = {.kernels = kernels, .instructions = instructions};

    for (size_t sort = 0; sort < COUNT_OF(best_first); sort++)
        FOR_EACH (candidate, candidates)
            if (candidate->expectation && candidate->event.encoding.choice_count &&
                !(candidate->event.flags & PLAN_EVENT_OPTIONAL))
                consider(&picker, candidate, mask, best_first[sort]);
    return picker.stimuli;
}
