/* The image's memory, and translation table entries. This header serves C and assembly. */
#pragma once

/* The image copies itself here, to pinned pages, so that only a kernel ever misses a TLB. */
#define MMU_BASE       0x60000000
#define MMU_LARGE_PAGE 0x400000
#define MMU_SIZE       0x1400000 /* five of them */
#define MMU_SMALL_PAGE 0x2000

/*
 * While %asi holds one of these, a TLB miss maps the page in %l0 by the entry in %l1, itself or
 * through the hypervisor. At any other time it is a stray trap.
 */
#define MMU_REFILL_DIRECTLY      0xa4
#define MMU_REFILL_BY_HYPERVISOR 0xa5

#define ASI_ITLB_DATA_IN 0x54
#define ASI_DTLB_DATA_IN 0x5c

#ifndef __ASSEMBLER__

#include <stdint.h>

/* Where MMU_BASE lies: a physical address, or a real one under a hypervisor. */
extern uint64_t mmu_physical_base;

/* The entry for the large page at an address of the image: pinned, and open to user mode. */
uint64_t mmu_large_entry(uintptr_t address);

/* One that makes any small page a read-only alias of the one that holds `address`. */
uint64_t mmu_alias_entry(uintptr_t address);

#endif
