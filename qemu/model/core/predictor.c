/* Two-bit counters chosen by a branch's own last outcomes, a last target, and a return stack. */
#include "qemu/model/core/predictor.h"

#define ENTRIES     16384
#define HISTORIES   4
#define STACK_DEPTH 16

enum confidence {
    WEAKLY_TAKEN = 2,
    STRONGLY_TAKEN = 3
};

static struct entry {
    uint8_t history;
    uint8_t confidences[HISTORIES];
    uint64_t target;
} entries[ENTRIES];

static uint64_t stack[STACK_DEPTH];
static uint32_t depth;

static struct entry *entry_of(uint64_t branch)
{
    return &entries[(branch ^ branch / ENTRIES) % ENTRIES];
}

bool predictor_direction(uint64_t branch, bool taken)
{
    struct entry *entry = entry_of(branch);
    uint8_t *confidence = &entry->confidences[entry->history];
    bool right = (*confidence >= WEAKLY_TAKEN) == taken;

    if (taken && *confidence < STRONGLY_TAKEN)
        ++*confidence;
    if (!taken && *confidence)
        --*confidence;
    entry->history = (uint8_t)((2 * entry->history + taken) % HISTORIES);
    return right;
}

bool predictor_target(uint64_t branch, uint64_t target)
{
    struct entry *entry = entry_of(branch);
    bool right = entry->target == target;

    entry->target = target;
    return right;
}

bool predictor_return(uint64_t target)
{
    return stack[--depth % STACK_DEPTH] == target;
}

void predictor_call(uint64_t return_address)
{
    stack[depth++ % STACK_DEPTH] = return_address;
}
