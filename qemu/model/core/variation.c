#include "qemu/model/core/variation.h"

#include <stdlib.h>

#include "qemu/model/core/part.h"

#define REMEMBERED 256

/* Limits: each figure is drawn evenly from zero up to its own. */
static const struct level {
    uint32_t gap;        /* cycles between disturbances */
    uint32_t hiccups;    /* one disturbance in so many runs a handler; the others only lose time */
    uint32_t handler;    /* its instructions */
    uint32_t delay;      /* the cycles that a disturbance loses */
    uint32_t wrong_path; /* instructions */
    uint32_t prefetches; /* in 16 misses */
    uint32_t skid;
} levels[] = {
    {0},
    {.gap = 20000,
     .hiccups = 100,
     .handler = 200,
     .delay = 8,
     .wrong_path = 8,
     .prefetches = 1,
     .skid = 8},
    {.gap = 4000,
     .hiccups = 50,
     .handler = 400,
     .delay = 20,
     .wrong_path = 24,
     .prefetches = 4,
     .skid = 40},
    {.gap = 400,
     .hiccups = 4,
     .handler = 400,
     .delay = 60,
     .wrong_path = 64,
     .prefetches = 8,
     .skid = 120},
};

uint64_t variation_handlers;
uint64_t variation_next_cycle = UINT64_MAX;

static const struct level *level = levels;
static uint64_t first_seed, generator, shuffle_seed;
static const struct instruction *remembered[REMEMBERED];
static uint32_t remembered_count;

/* SplitMix64's steps. */
static uint64_t scramble(uint64_t value)
{
    value = (value ^ value >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    value = (value ^ value >> 27) * UINT64_C(0x94d049bb133111eb);
    return value ^ value >> 31;
}

static uint32_t below(uint32_t limit)
{
    generator += UINT64_C(0x9e3779b97f4a7c15);
    return limit ? (uint32_t)(scramble(generator) % limit) : 0;
}

static uint64_t number(const char *name, const char *text)
{
    char *end;
    uint64_t value = strtoull(text, &end, 0);

    if (*end)
        model_abort("the %s is a number, not \"%s\"", name, text);
    return value;
}

/* A permutation of the low byte, which docs/models.md states. A seed of 0 leaves it alone. */
uint32_t variation_unshuffle(uint32_t code)
{
    uint64_t key = shuffle_seed * UINT64_C(0x9e3779b97f4a7c15) >> 40;
    uint64_t byte = (code ^ key) * (key >> 8 | 1) + (key >> 16);

    return (code & ~UINT32_C(0xff)) | (uint8_t)byte;
}

void variation_open(const char *level_text, const char *seed, const char *shuffle)
{
    shuffle_seed = number("shuffle", shuffle);

    uint64_t index = number("noise", level_text);

    if (index >= LENGTH_OF(levels))
        model_abort("the noise is 0 to %zu", LENGTH_OF(levels) - 1);
    level = &levels[index];
    first_seed = generator = number("seed", seed);
    if (level->gap)
        variation_next_cycle = below(level->gap);
}

uint32_t variation_choice(const char *name, uint32_t count)
{
    uint64_t hash = first_seed;

    for (; *name; name++)
        hash = scramble(hash + (uint8_t)*name);
    return first_seed ? (uint32_t)(hash % count) : 0;
}

/* Those with hooks touch the PMU or the system, which a handler would leave as it was. */
void variation_remember(const struct instruction *instruction)
{
    if (remembered_count < REMEMBERED && !instruction->before && !instruction->after &&
        instruction->flow <= FLOW_CONDITIONAL)
        remembered[remembered_count++] = instruction;
}

static void run_unseen(uint32_t count, bool wasted)
{
    uint32_t base = wasted ? SIGNAL_WASTED(0) : 0;

    for (; count && remembered_count; count--) {
        const struct instruction *instruction = remembered[below(remembered_count)];

        sum_raise(&instruction->signals, wasted);
        signal_raise(base + SIGNAL_INSTRUCTION, 1);
        signal_raise(SIGNAL_CYCLE, !wasted);
        signal_raise(SIGNAL_L1I_FETCH, 1);
        signal_raise(SIGNAL_L1D_READ, instruction->memory);
        signal_raise(base + (below(2) ? SIGNAL_READER : SIGNAL_WRITER), instruction->memory);
        if (instruction->flow == FLOW_CONDITIONAL) {
            signal_raise(base + SIGNAL_CONDITIONAL, 1);
            signal_raise(base + SIGNAL_CONDITIONAL_TAKEN, below(2));
        }
    }
}

void variation_disturb(void)
{
    signal_stall(SIGNAL_STALL_BUSY, below(level->delay));
    if (!below(level->hiccups)) {
        variation_handlers++;
        signal_raise(SIGNAL_INTERRUPT, 1);
        run_unseen(1 + below(level->handler), false);
    }
    variation_next_cycle = signal_totals[SIGNAL_CYCLE] + below(level->gap);
}

void variation_speculate(void)
{
    if (level->wrong_path)
        run_unseen(below(level->wrong_path), true);
}

bool variation_prefetches(void)
{
    return level->prefetches && below(16) < level->prefetches;
}

uint32_t variation_skid(void)
{
    return below(level->skid);
}
