/* Vectors, walks over pages, and rings of code. */
#include "arch/aarch32/mmu.h"
#include "arch/aarch32/mode.h"
#include "arch/chase.h"

#define B_IMM24 BITS(23, 0)

/* How far ahead of a branch its offset counts from. */
#define PC_AHEAD 8

/* Fewer than any first-level TLB holds. */
#define FEW_PAGES 4

/* As in footprint.S. */
struct code_pass {
    uint32_t count_down[2];
    uint32_t jump;
    uint32_t leave[2];
};

struct walk {
    void *base;
    uintptr_t mask;
};

extern const struct code_pass code_pass;

kernel_prepare prepare_vectors, prepare_few_pages, prepare_cold_pages, prepare_code_inside_l1i,
    prepare_code_beyond_l1i, prepare_cold_code_pages;

const char *prepare_vectors(struct kernel_setup *setup)
{
    setup->argument = (uintptr_t)mode_vectors()->handlers;
    return NULL;
}

/* The data lies in the page's second half, clear of the code in its first. */
static const char *walk_pages(struct kernel_setup *setup, uint32_t pages)
{
    static struct walk walk;

    if (!mmu_window())
        return "too little memory";
    walk = (struct walk){mmu_window() + MMU_PAGE_SIZE / 2, pages * MMU_PAGE_SIZE - 1};
    setup->argument = (uintptr_t)&walk;
    return NULL;
}

const char *prepare_few_pages(struct kernel_setup *setup)
{
    return walk_pages(setup, FEW_PAGES);
}

const char *prepare_cold_pages(struct kernel_setup *setup)
{
    mmu_flush_tlb();
    return walk_pages(setup, MMU_WINDOW_PAGES);
}

static void write_pass(uint8_t *at, ptrdiff_t to_next)
{
    struct code_pass *pass = (struct code_pass *)at;
    ptrdiff_t distance = to_next - (ptrdiff_t)offsetof(struct code_pass, jump) - PC_AHEAD;

    *pass = code_pass;
    pass->jump = (uint32_t)((pass->jump & ~B_IMM24) |
                            FIELD_PUT(B_IMM24, distance / (ptrdiff_t)sizeof(uint32_t)));
}

static void lay_code(uint8_t *memory, uint32_t lines, uint32_t line)
{
    struct chase_order order = chase_order(lines);
    uint8_t *at = memory;

    for (uint32_t done = 0; done < lines; done++) {
        uint8_t *next = memory + chase_next(&order) * line;

        write_pass(at, next - at);
        at = next;
    }
    cache_publish_code(memory, lines * line);
}

static const char *ring_of_code(struct kernel_setup *setup, enum chase_footprint footprint)
{
    if (setup->geometry.line < sizeof(code_pass))
        return "cache geometry unusable";
    return chase_prepare_with(setup, footprint, lay_code);
}

const char *prepare_code_inside_l1i(struct kernel_setup *setup)
{
    return ring_of_code(setup, CHASE_INSIDE_L1I);
}

const char *prepare_code_beyond_l1i(struct kernel_setup *setup)
{
    return ring_of_code(setup, CHASE_BEYOND_L1I);
}

/* Every page shows the same pass, which jumps one page on. */
const char *prepare_cold_code_pages(struct kernel_setup *setup)
{
    static void *cursor;

    if (!mmu_window())
        return "too little memory";
    if (setup->fresh) {
        write_pass(mmu_window(), MMU_PAGE_SIZE);
        cache_publish_code(mmu_window(), sizeof(code_pass));
    }
    mmu_flush_tlb();
    cursor = mmu_window();
    setup->argument = (uintptr_t)&cursor;
    return NULL;
}
