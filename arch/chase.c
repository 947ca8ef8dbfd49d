#include "arch/chase.h"

#include "arch/bits.h"

/* A ring of three or four times a cache's size mostly misses, even under random replacement. */
#define BEYOND 4
/* A quarter leaves room for the stack, the harness and an unlucky mapping. */
#define INSIDE 4
/* A small ring is warm after a call or two, however short they are. */
#define INSIDE_LINES 8

#define LINE_MIN  16
#define LINES_MIN 4

static uint64_t power_of_two_within(uint64_t size)
{
    while (size & (size - 1))
        size &= size - 1;
    return size;
}

/*
 * Levels may exclude each other, so `held` is the sum of all that must overflow. Half the usual
 * size serves when only that fits the next level.
 */
static uint64_t beyond(uint64_t held, uint32_t next_level)
{
    uint64_t size = power_of_two_within(held * BEYOND);
    uint64_t half = size / 2;

    return size > next_level && half <= next_level && half >= 2 * held ? half : size;
}

static uint64_t inside(uint32_t cache, uint32_t line)
{
    uint64_t room = power_of_two_within(cache / INSIDE);
    uint64_t size = (uint64_t)line * INSIDE_LINES;

    return size < room ? size : room;
}

/* Scattered pages fill a cache's sets unevenly, so fewer are sure to fit. */
static uint32_t room_in_l2(const struct kernel_geometry *geometry)
{
    return geometry->l2 / (geometry->scattered ? INSIDE : 2);
}

/* Zero if the geometry does not say. */
static uint64_t footprint_size(const struct kernel_geometry *geometry,
                               enum chase_footprint footprint)
{
    uint64_t two_levels = (uint64_t)geometry->l1d + geometry->l2;

    switch (footprint) {
    case CHASE_INSIDE_L1D:
        return inside(geometry->l1d, geometry->line);
    case CHASE_BEYOND_L1D:
        return beyond(geometry->l1d, geometry->l2);
    case CHASE_INSIDE_L2:
        return geometry->l2 ? beyond(geometry->l1d, room_in_l2(geometry)) : 0;
    case CHASE_BEYOND_L2:
        return geometry->l2 ? beyond(two_levels, geometry->l3) : 0;
    case CHASE_BEYOND_LAST:
        return geometry->l2 ? beyond(two_levels + geometry->l3, 0) : 0;
    case CHASE_INSIDE_L1I:
        return inside(geometry->l1i, geometry->line);
    case CHASE_BEYOND_L1I:
        return beyond(geometry->l1i, geometry->l2);
    }
    return 0;
}

const char *chase_size(const struct kernel_setup *setup, enum chase_footprint footprint,
                       size_t *size)
{
    uint32_t line = setup->geometry.line;
    uint64_t wanted = footprint_size(&setup->geometry, footprint);

    if (!line || !wanted)
        return "cache size unknown";
    if (line < LINE_MIN || bit_count(line) != 1 || wanted < (uint64_t)line * LINES_MIN)
        return "cache geometry unusable";
    if (footprint == CHASE_INSIDE_L2 && wanted > room_in_l2(&setup->geometry))
        return "second-level cache too small";
    if (wanted > setup->memory_size)
        return "too little memory";
    *size = (size_t)wanted;
    return NULL;
}

struct chase_order chase_order(uint32_t lines)
{
    /* The generator's low bits have short periods, so the high half is folded onto them. */
    return (struct chase_order){.mask = lines - 1, .fold = bit_next(lines, 0) / 2 + 1};
}

/* Written in the order of the walk, which thus starts at the lines evicted longest ago. */
static void link_ring(uint8_t *memory, uint32_t lines, uint32_t line)
{
    struct chase_order order = chase_order(lines);
    void **link = (void **)memory;

    for (; lines; lines--) {
        void *next = memory + (size_t)chase_next(&order) * line;

        *link = next;
        link = next;
    }
}

static const char *prepare_ring(struct kernel_setup *setup, enum chase_footprint footprint,
                                chase_layout *lay, struct chase_ring *ring, bool may_last)
{
    struct layout *layout = &ring->layout;
    size_t size = 0;
    const char *refusal = chase_size(setup, footprint, &size);

    if (refusal)
        return refusal;
    if (may_last)
        layout_place(layout, setup, size);
    else
        layout_share(layout, setup);
    if (!layout->is_written) {
        lay(layout->memory, (uint32_t)(size / setup->geometry.line), setup->geometry.line);
        setup->holds_code = lay != link_ring && !layout->lasts;
        ring->cursor = layout->memory;
        layout->is_written = true;
    }
    setup->argument = (uintptr_t)&ring->cursor;
    return NULL;
}

const char *chase_prepare_with(struct kernel_setup *setup, enum chase_footprint footprint,
                               chase_layout *lay)
{
    static struct chase_ring ring;

    return prepare_ring(setup, footprint, lay, &ring, false);
}

const char *chase_prepare_lasting(struct kernel_setup *setup, enum chase_footprint footprint,
                                  chase_layout *lay, struct chase_ring *ring)
{
    return prepare_ring(setup, footprint, lay, ring, true);
}

const char *chase_lasting_beyond_l1d(struct kernel_setup *setup)
{
    static struct chase_ring ring;

    return chase_prepare_lasting(setup, CHASE_BEYOND_L1D, link_ring, &ring);
}

const char *chase_prepare(struct kernel_setup *setup, enum chase_footprint footprint)
{
    return chase_prepare_with(setup, footprint, link_ring);
}

const char *chase_inside_l1d(struct kernel_setup *setup)
{
    return chase_prepare(setup, CHASE_INSIDE_L1D);
}

const char *chase_beyond_l1d(struct kernel_setup *setup)
{
    return chase_prepare(setup, CHASE_BEYOND_L1D);
}

const char *chase_inside_l2(struct kernel_setup *setup)
{
    return chase_prepare(setup, CHASE_INSIDE_L2);
}

const char *chase_beyond_l2(struct kernel_setup *setup)
{
    return chase_prepare(setup, CHASE_BEYOND_L2);
}

const char *chase_beyond_last(struct kernel_setup *setup)
{
    return chase_prepare(setup, CHASE_BEYOND_LAST);
}
