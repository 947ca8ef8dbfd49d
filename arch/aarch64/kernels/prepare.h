/* What the library's kernels name as `prepare`. This header serves C and assembly. */
#pragma once

#include "arch/kernel.h"

/* The vector of a synchronous exception from the same level, on that level's stack. */
#define VECTOR_SAME_LEVEL 0x200

/* Beyond every size of address space, and not in the top byte, which may be ignored. */
#define UNMAPPED 0x0040000000000000

/* The accesses in one pass of a walk. */
#define WALK_ACCESSES 2

/* The longest call of a kernel that needs a new line or page for every access. */
#define COLD_PASSES_MAX 1024

/* Where a generated kernel's data lies in the memory: clear of the page that holds the vectors. */
#define HARNESS_DATA 4096

#ifndef __ASSEMBLER__

/* `argument` becomes what harness.S asks for. */
kernel_prepare prepare_generated;

/* `argument` becomes a random number that is not zero. */
kernel_prepare prepare_seed;

/* `argument` becomes a vector table. The last two refuse unless HVC or SMC would reach it. */
kernel_prepare prepare_vectors, prepare_hypervisor_call, prepare_monitor_call;

/* `argument` becomes a struct walk, over lines in no cache or over pages. */
kernel_prepare prepare_cold_lines, prepare_cold_pages, prepare_few_pages, prepare_many_pages;

/* `argument` becomes the address of a cursor into generated code. */
kernel_prepare prepare_code_inside_l1i, prepare_code_beyond_l1i, prepare_code_beyond_l2,
    prepare_cold_code, prepare_cold_code_pages;

/*
 * Has `size` bytes of code at `offset` in a page that other kernels seldom use, and returns that
 * page. Code that is still there is not written again, so an emulator translates it only once.
 */
uint8_t *prepare_keep_code(struct kernel_setup *setup, size_t offset, const void *code,
                           size_t size);

/* The least power of two that is not below `count`. */
static inline uint32_t power_of_two_for(uint32_t count)
{
    return count > 1 ? UINT32_C(2) << (31 - __builtin_clz(count - 1)) : 1;
}

/* Cold kernels use every other line, since a core may fetch a line's neighbour with it. */
static inline size_t cold_spacing(const struct kernel_setup *setup)
{
    return 2 * (size_t)power_of_two_for(setup->geometry.line);
}

#endif
