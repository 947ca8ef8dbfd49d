/*
 * One identity map serves every level. The image and the scratch memory are write-back
 * cacheable, the latter in blocks of up to 1 GiB and never executable. All else is Device memory.
 */
#pragma once

#include "arch/arch.h"

#define MMU_PAGE_SIZE 4096

/* Page-aligned addresses. */
struct mmu_layout {
    uintptr_t text;
    uintptr_t data;
    uintptr_t data_end;
    uintptr_t scratch;
    uintptr_t scratch_end;
    uintptr_t tree; /* more RAM to be cached, or an empty range */
    uintptr_t tree_end;

    /* The image is a copy in the boot core's scratch memory, and shares most of that core's tables.
     */
    bool is_copy;
};

/*
 * Builds the tables at the front of the scratch memory, turns them on, and returns the first
 * address that is still free. They take at most 15 pages, 6 more for a tree, and a 32nd of the
 * memory.
 */
uintptr_t mmu_enable(const struct mmu_layout *layout);

enum mmu_use {
    MMU_DATA, /* read and write */
    MMU_CODE  /* read and execute: write it at its own address, then cache_publish_code() */
};

/* The pages in the spare virtual window: 16384, or fewer where scratch memory is under 8 MiB. */
uint32_t mmu_window_pages(void);

/*
 * Maps `count` pages of the window from page `first` on, and returns the address of that page.
 * Page n shows the scratch page at memory + n * stride, so a stride of 0 repeats one page. The
 * range must lie in the window, which is aligned to 1 GiB. It empties the TLB too.
 * Call this and the functions below in the home mode; the mapping holds in every mode.
 */
void *mmu_window_map(uint32_t first, uint32_t count, const void *memory, size_t stride,
                     enum mmu_use use);

/* The same for adjacent pages of code, but it does nothing if the window shows them already. */
void *mmu_window_show_code(uint32_t first, uint32_t count, const void *memory);

/* Empties this core's TLBs, for every reachable level. */
void mmu_flush_tlb(void);

/* Empties this core's instruction cache. */
void cache_flush_instructions(void);

/* Makes instructions that were written to a range visible to fetches from any of its addresses. */
void cache_publish_code(const void *start, size_t size);
