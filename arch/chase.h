/* Sizes kernels' footprints from the cache geometry, and lays out pointer chases in them. */
#pragma once

#include "arch/layout.h"

enum chase_footprint {
    CHASE_INSIDE_L1D,
    CHASE_BEYOND_L1D, /* and inside the second level, if that is large enough */
    CHASE_INSIDE_L2,  /* the same, but refused unless it is well inside */
    CHASE_BEYOND_L2,  /* and inside the third, likewise */
    CHASE_BEYOND_LAST,
    CHASE_INSIDE_L1I,
    CHASE_BEYOND_L1I
};

/* Gives a footprint's bytes, a power of two. Returns NULL, or why there is no such footprint. */
const char *chase_size(const struct kernel_setup *setup, enum chase_footprint footprint,
                       size_t *size);

/* Visits each of a power of two of lines once a lap, in an order that has no stride. */
struct chase_order {
    uint32_t mask;
    uint32_t fold;
    uint32_t state;
};

/* The order starts at line 0, so the first chase_next() gives its successor. */
struct chase_order chase_order(uint32_t lines);

static inline uint32_t chase_next(struct chase_order *order)
{
    /* Full period: the multiplier is 1 modulo 4 and the increment is odd (Hull and Dobell). */
    order->state = (order->state * 1664525U + 1013904223U) & order->mask;
    return order->state ^ (order->state >> order->fold);
}

/*
 * When the memory is fresh, links the footprint's lines into one ring: the first word of each
 * points to the next, and the rest is the kernel's to write. `argument` becomes the address of
 * a cursor. The kernel starts at the line that this names and stores back where it stopped, so
 * that no call meets the lines which the last one left in the cache.
 */
const char *chase_prepare(struct kernel_setup *setup, enum chase_footprint footprint);

/* The same for a ring of code, which `lay` writes from line 0 on. */
typedef void chase_layout(uint8_t *memory, uint32_t lines, uint32_t line);
const char *chase_prepare_with(struct kernel_setup *setup, enum chase_footprint footprint,
                               chase_layout *lay);

struct chase_ring {
    struct layout layout;
    void *cursor;
};

/*
 * The same for a ring beyond a cache that is only read, and so may last. The lines ahead of its
 * cursor were met a lap ago. One that is written to needs the dirty lines that laying it leaves.
 */
const char *chase_prepare_lasting(struct kernel_setup *setup, enum chase_footprint footprint,
                                  chase_layout *lay, struct chase_ring *ring);
kernel_prepare chase_lasting_beyond_l1d;

/* chase_prepare(), for KERNEL's `prepare`. */
kernel_prepare chase_inside_l1d, chase_beyond_l1d, chase_inside_l2, chase_beyond_l2,
    chase_beyond_last;
