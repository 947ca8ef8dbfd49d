/* Translation and caches. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MMU_PAGE_SIZE    0x1000U
#define MMU_SECTION_SIZE 0x100000U
#define MMU_WINDOW_PAGES 1024U
#define MMU_WINDOW_SIZE  (MMU_WINDOW_PAGES * MMU_PAGE_SIZE)

struct mmu_range {
    uintptr_t base;
    size_t size;
};

struct mmu_layout {
    struct mmu_range image;
    struct mmu_range scratch;
    uintptr_t
        window;  /* 0, or MMU_WINDOW_SIZE bytes of whole sections to give up for mmu_window() */
    bool shared; /* with other cores */
};

/*
 * Maps every address to itself, with the sections that hold the two ranges cacheable, and turns on
 * the caches. A Cortex-R gets the caches, and keeps its default memory map.
 */
void mmu_enable(const struct mmu_layout *layout);

/* Small pages that all show one page of memory, or NULL. No TLB can merge their entries. */
uint8_t *mmu_window(void);

void mmu_flush_tlb(void);

/* Makes what was written there visible to instruction fetches. */
void cache_publish_code(const void *start, size_t size);

/* For a cache that is off, and may hold anything after reset. */
void cache_invalidate_l1(void);
