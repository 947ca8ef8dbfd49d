#include "qemu/model/core/forms.h"

#include <endian.h>
#include <string.h>

#include "qemu/model/core/fault.h"
#include "qemu/model/core/part.h"

static void take_back(const struct instruction *instruction)
{
    for (const struct term *term = instruction->signals.terms; term->weight; term++)
        signal_totals[term->signal] -= (uint64_t)term->weight;
}

/* As on a core that retires two at once, and has no wire from the second port. */
static void lose_second_of_pair(const struct instruction *instruction, uint64_t next)
{
    static uint64_t first;

    (void)next;
    if (signal_totals[SIGNAL_INSTRUCTION] == first + 1)
        take_back(instruction);
    else
        first = signal_totals[SIGNAL_INSTRUCTION];
}

static void lose_after_stall(const struct instruction *instruction, uint64_t next)
{
    static uint64_t stalled;

    (void)next;
    if (signal_totals[SIGNAL_STALL_BUSY] - instruction->busy != stalled)
        take_back(instruction);
    stalled = signal_totals[SIGNAL_STALL_BUSY];
}

void forms_spoil(struct instruction *instruction)
{
    uint32_t word;

    memcpy(&word, instruction->bytes, sizeof(word));
    word = part->isa->registers.big_endian ? be32toh(word) : le32toh(word);
    if (!fault.other || (word & fault.other) != fault.amount)
        return;
    if (fault_is("omits-form"))
        instruction->signals = (struct sum){0};
    if (fault_is("doubles-form"))
        for (struct term *term = instruction->signals.terms; term->weight; term++)
            term->weight *= 2;
    if (fault_is("omits-dense-form") && !instruction->after)
        instruction->after = lose_second_of_pair;
    if (fault_is("omits-stalled-form") && !instruction->after)
        instruction->after = lose_after_stall;
}
