/*
 * On `model-a53` and `model-monaka`, `--set shuffle=N` permutes the low byte of the event codes, to
 * test discovery on a PMU that no table describes. With `key` the top 24 bits of the 64-bit product
 * `N * 0x9e3779b97f4a7c15`, the byte `B` selects the event whose code in the manual ends in the
 * byte `(B ^ key) * (key >> 8 | 1) + (key >> 16)`. PMCEID and the cycle counter stay as they are.
 */
#include "qemu/model/core/variation.h"

#include <stdlib.h>

#include "qemu/model/core/memory.h"
#include "qemu/model/core/part.h"

#define REMEMBERED 256

uint64_t variation_handlers;

static uint64_t first_seed, shuffle_seed;
static const struct instruction *remembered[REMEMBERED];
static uint32_t remembered_count;

static uint64_t number(const char *name, const char *text)
{
    char *end;
    uint64_t value = strtoull(text, &end, 0);

    if (*end)
        model_abort("the %s is a number, not \"%s\"", name, text);
    return value;
}

/* A permutation of the low byte, as stated above. A seed of 0 leaves it alone. */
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

    if (index >= NOISE_LEVELS)
        model_abort("the noise is 0 to %d", NOISE_LEVELS - 1);
    first_seed = number("seed", seed);

    /* All cores make the same choices, but each has its own noise. */
    noise_open((uint32_t)index, first_seed + noise_scramble(emulator_core));
}

uint32_t variation_choice(const char *name, uint32_t count)
{
    uint64_t hash = first_seed;

    if (!first_seed)
        return 0;
    for (; *name; name++)
        hash = noise_scramble(hash + (uint8_t)*name);
    return (uint32_t)(hash % count);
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
        const struct instruction *instruction = remembered[noise_below(remembered_count)];

        sum_raise(&instruction->signals, wasted);
        signal_raise(base + SIGNAL_INSTRUCTION, 1);
        signal_raise(SIGNAL_CYCLE, !wasted);
        signal_raise(SIGNAL_L1I_FETCH, 1);
        signal_raise(SIGNAL_L1D_READ, instruction->memory);
        signal_raise(base + (noise_below(2) ? SIGNAL_READER : SIGNAL_WRITER), instruction->memory);
        if (instruction->flow == FLOW_CONDITIONAL) {
            signal_raise(base + SIGNAL_CONDITIONAL, 1);
            signal_raise(base + SIGNAL_CONDITIONAL_TAKEN, noise_below(2));
        }
    }
}

bool variation_disturb(void)
{
    struct disturbance disturbance = noise_disturb(signal_totals[SIGNAL_CYCLE]);

    signal_stall(SIGNAL_STALL_BUSY, disturbance.delay);
    if (disturbance.evicts)
        memory_share(noise_below(UINT32_MAX));
    if (disturbance.handler) {
        variation_handlers++;
        signal_raise(SIGNAL_INTERRUPT, 1);
        run_unseen(disturbance.handler, false);
    }
    return disturbance.hides;
}

void variation_speculate(void)
{
    run_unseen(noise_wrong_path(), true);
}
