/* Seeds, and the walks over cold lines and over pages. */
#include "arch/aarch64/kernels/prepare.h"
#include "arch/aarch64/mmu.h"

/* Fewer than any first-level TLB holds. */
#define FEW_PAGES 4
/* As with caches, several times the capacity mostly misses under any replacement policy. */
#define BEYOND_TLB 4

/*
 * The kernel steps by offset = (5 * offset + step) & mask, and stores the last offset back. With
 * an odd multiple of the spacing for a step, it visits every slot once a lap and has no stride.
 */
struct walk {
    uintptr_t offset;
    void *base;
    uintptr_t step;
    uintptr_t mask;
};

static struct walk walk;

/* Knuth's MMIX generator. Only the high bits are good. */
static uint32_t next_random(void)
{
    static uint64_t state;

    state = state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)(state >> 32);
}

const char *prepare_seed(struct kernel_setup *setup)
{
    uint64_t high = next_random();

    setup->argument = high << 32 | next_random() | 1;
    return NULL;
}

/* Each new walk has another order, so that a prefetcher cannot replay the last. */
static void start_walk(void *base, uint32_t slots, size_t spacing)
{
    walk = (struct walk){
        .base = base, .step = (next_random() | 1) * spacing, .mask = slots * spacing - 1};
}

const char *prepare_cold_lines(struct kernel_setup *setup)
{
    uint32_t slots = power_of_two_for(setup->passes * WALK_ACCESSES);
    size_t spacing = cold_spacing(setup);

    if (slots * spacing > setup->memory_size)
        return "too little memory";
    arch_flush_data(setup->memory, slots * spacing);
    start_walk(setup->memory, slots, spacing);
    setup->argument = (uintptr_t)&walk;
    return NULL;
}

/* All pages show the same memory, so the data stays cached and no TLB can merge their entries. */
static const char *walk_pages(struct kernel_setup *setup, uint32_t pages, bool remap)
{
    if (pages > mmu_window_pages())
        return "too little memory";
    if (remap)
        start_walk(mmu_window_map(0, pages, setup->memory, 0, MMU_DATA), pages, MMU_PAGE_SIZE);
    setup->argument = (uintptr_t)&walk;
    return NULL;
}

const char *prepare_cold_pages(struct kernel_setup *setup)
{
    return walk_pages(setup, power_of_two_for(setup->passes * WALK_ACCESSES), true);
}

const char *prepare_few_pages(struct kernel_setup *setup)
{
    return walk_pages(setup, FEW_PAGES, setup->fresh);
}

const char *prepare_many_pages(struct kernel_setup *setup)
{
    uint32_t entries = setup->geometry.tlb_entries;

    if (!entries)
        return "TLB size unknown";
    if (entries > mmu_window_pages())
        return "too little memory";
    return walk_pages(setup, power_of_two_for(entries * BEYOND_TLB), setup->fresh);
}
