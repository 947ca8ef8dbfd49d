/* Hands out virtual pages that were never used, so that no TLB needs flushing. */
#include "arch/sparc64/kernels/prepare.h"
#include "arch/sparc64/mmu.h"

/* Clear of the firmware, and below the hole in any chip's address space. */
#define FIRST_PAGE (UINT64_C(1) << 36)
#define LAST_PAGE  (UINT64_C(1) << 40)

extern const uint32_t pages_return[];

const char *pages_fresh(struct kernel_setup *setup)
{
    static uint64_t next = FIRST_PAGE;
    static struct {
        uint64_t first;
        uint64_t entry;
        uint64_t offset; /* of pages_return, in each of the pages */
    } pages;

    pages.first = next;
    pages.entry = mmu_alias_entry((uintptr_t)pages_return);
    pages.offset = (uintptr_t)pages_return % MMU_SMALL_PAGE;
    next += (uint64_t)setup->passes * MMU_SMALL_PAGE;
    setup->argument = (uintptr_t)&pages;
    return next > LAST_PAGE ? "no unused pages are left" : NULL;
}
