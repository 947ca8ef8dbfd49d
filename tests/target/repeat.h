/*
 * The image's one routine for noise, which docs/noise.md describes. A measurement takes rounds
 * until it is decided or its budget is spent:
 *
 *     struct repeat repeat = {BUDGET_SOME, 1, &tally};
 *     do
 *         tally_add(&tally, measure());
 *     while (repeat_again(&repeat, tally.least == wanted));
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The repeats of one count. Most noise adds, so the least is the best estimate. */
struct tally {
    uint64_t least;
    uint64_t most;
    uint16_t hits;      /* how often the least came */
    uint16_t near_hits; /* and one more than the least */
};

void tally_add_unlike(struct tally *tally, uint64_t count);

/* The usual cases are inline, since a simulator pays for each cycle. */
static inline void tally_add(struct tally *tally, uint64_t count)
{
    if (!tally->hits)
        *tally = (struct tally){count, count, 1, 0};
    else if (count == tally->least)
        tally->hits++;
    else
        tally_add_unlike(tally, count);
}

/* Noise does not give the same count so often. */
#define CONFIRMING_HITS 6

static inline bool tally_repeats(const struct tally *tally)
{
    return tally->hits > 1;
}

static inline bool tally_is_confirmed(const struct tally *tally)
{
    return tally->hits >= CONFIRMING_HITS;
}

/* The same, give or take the one count by which a counter that drifts will waver. */
static inline bool tally_is_nearly_confirmed(const struct tally *tally)
{
    return tally->hits + tally->near_hits >= CONFIRMING_HITS;
}

/* The most rounds that a measurement takes. */
enum budget {
    BUDGET_ONE = 1,  /* for counts that are only held against others of the same run */
    BUDGET_FEW = 3,  /* for a count that need not repeat */
    BUDGET_SOME = 8, /* for one that must repeat, or a symptom that one clean round clears */
    BUDGET_MANY = 24 /* for one on which a failure will rest, so that it must be confirmed */
};

struct repeat {
    enum budget budget;
    uint32_t count; /* of the tallies, which may be none */
    const struct tally *tallies;
    uint32_t rounds; /* those that have ended undecided */
};

/*
 * Ends a round, and returns whether to take another. A measurement is decided once the caller is
 * `satisfied` with it, or each of its tallies is confirmed.
 */
static inline bool repeat_again(struct repeat *repeat, bool satisfied)
{
    bool confirmed = repeat->count && repeat->rounds + 1 >= CONFIRMING_HITS;

    for (uint32_t index = 0; confirmed && index < repeat->count; index++)
        confirmed = tally_is_confirmed(&repeat->tallies[index]);
    return !satisfied && !confirmed && ++repeat->rounds < repeat->budget;
}

static inline bool repeat_is_spent(const struct repeat *repeat)
{
    return repeat->rounds == repeat->budget;
}
