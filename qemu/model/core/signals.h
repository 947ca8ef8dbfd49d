/* Signals are the wires of the modelled core: running totals that events add up. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum signal {
    /* From retirement. The core raises these by an instruction's flow. */
    SIGNAL_CYCLE,
    SIGNAL_INSTRUCTION,
    SIGNAL_CONDITIONAL,
    SIGNAL_CONDITIONAL_TAKEN,
    SIGNAL_DIRECT,   /* unconditional, calls included */
    SIGNAL_INDIRECT, /* calls and returns included */
    SIGNAL_CALL,
    SIGNAL_RETURN,
    SIGNAL_READER, /* an instruction that read memory */
    SIGNAL_WRITER,
    SIGNAL_EXCEPTION,
    SIGNAL_INTERRUPT,

    /* From the predictor. */
    SIGNAL_WRONG_DIRECTION,
    SIGNAL_WRONG_DIRECTION_TAKEN,
    SIGNAL_WRONG_TARGET, /* returns included */
    SIGNAL_WRONG_RETURN,

    /* From the memory system. One instruction's accesses to one line are one access. */
    SIGNAL_L1D_READ,
    SIGNAL_L1D_WRITE,
    SIGNAL_L1D_READ_MISS,
    SIGNAL_L1D_WRITE_MISS,
    SIGNAL_L1D_PREFETCH, /* a line that the prefetcher brought in */
    SIGNAL_L1D_EVICTION,
    SIGNAL_L1D_WRITE_BACK,
    SIGNAL_UNALIGNED_READ,
    SIGNAL_UNALIGNED_WRITE,
    SIGNAL_SPLIT_READ, /* across two lines, of which only the first is looked up */
    SIGNAL_SPLIT_WRITE,
    SIGNAL_L1I_FETCH,
    SIGNAL_L1I_MISS,
    SIGNAL_L2_READ,
    SIGNAL_L2_WRITE, /* on behalf of a store that missed */
    SIGNAL_L2_FETCH,
    SIGNAL_L2_READ_MISS,
    SIGNAL_L2_WRITE_MISS,
    SIGNAL_L2_FETCH_MISS,
    SIGNAL_L2_PREFETCH_MISS,
    SIGNAL_L2_FILL_CYCLE, /* for a read, a write or a fetch */
    SIGNAL_L2_EVICTION,
    SIGNAL_L2_WRITE_BACK,
    SIGNAL_L3_MISS, /* what misses the second level goes to the third, if there is one */
    SIGNAL_DTLB_READ_MISS,
    SIGNAL_DTLB_WRITE_MISS,
    SIGNAL_ITLB_MISS,

    /* Cycles in which nothing retires, by cause. They are part of SIGNAL_CYCLE. */
    SIGNAL_STALL_FETCH,
    SIGNAL_STALL_ITLB,
    SIGNAL_STALL_FLUSH,
    SIGNAL_STALL_L1D,
    SIGNAL_STALL_L2,
    SIGNAL_STALL_DTLB,
    SIGNAL_STALL_BUSY,
    SIGNAL_STALL_INTERLOCK,
    SIGNAL_STALL_ADDRESS,

    /* Each decoder numbers its own from here. */
    SIGNAL_OWN,
    SIGNAL_COUNT = 256
};

/* In a term: the signal as raised on paths that were then abandoned, which never retires. */
#define SIGNAL_WASTED(signal) (SIGNAL_COUNT + (signal))

extern uint64_t signal_totals[2 * SIGNAL_COUNT];

static inline void signal_raise(uint32_t signal, uint64_t times)
{
    signal_totals[signal] += times;
}

/* Spends cycles, and puts them down to `cause`. */
static inline void signal_stall(uint32_t cause, uint64_t cycles)
{
    signal_raise(SIGNAL_CYCLE, cycles);
    signal_raise(cause, cycles);
}

#define SUM_TERMS_MAX 24

struct term {
    uint16_t signal;
    int16_t weight;
};

/* What an event counts, or what an instruction raises. It ends at the first weight of zero. */
struct sum {
    struct term terms[SUM_TERMS_MAX];
};

void sum_add(struct sum *sum, uint32_t signal, int32_t weight);

/* The same, for an event that counts abandoned work too. */
void sum_add_speculative(struct sum *sum, uint32_t signal, int32_t weight);

uint64_t sum_total(const struct sum *sum);

/* Raises each signal of the sum, or its wasted twin. */
void sum_raise(const struct sum *sum, bool wasted);
