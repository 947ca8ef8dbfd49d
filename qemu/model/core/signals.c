#include "qemu/model/core/signals.h"

#include "qemu/model/core/part.h"

uint64_t signal_totals[2 * SIGNAL_COUNT];

void sum_add(struct sum *sum, uint32_t signal, int32_t weight)
{
    struct term *term = sum->terms;

    while (term->weight)
        term++;
    if (term == &sum->terms[SUM_TERMS_MAX - 1])
        model_abort("a sum has too many terms");
    *term = (struct term){(uint16_t)signal, (int16_t)weight};
}

void sum_add_speculative(struct sum *sum, uint32_t signal, int32_t weight)
{
    sum_add(sum, signal, weight);
    sum_add(sum, SIGNAL_WASTED(signal), weight);
}

uint64_t sum_total(const struct sum *sum)
{
    uint64_t total = 0;

    for (const struct term *term = sum->terms; term->weight; term++)
        total += (uint64_t)term->weight * signal_totals[term->signal];
    return total;
}

void sum_raise(const struct sum *sum, bool wasted)
{
    uint64_t *totals = &signal_totals[wasted ? SIGNAL_COUNT : 0];

    for (const struct term *term = sum->terms; term->weight; term++)
        totals[term->signal] += (uint64_t)term->weight;
}
