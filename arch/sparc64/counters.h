/* What the two families' drivers share: the mode filter, and the halves of the PIC. */
#pragma once

#include "arch/mode.h"
#include "arch/sparc64/registers.h"

#define PIC_WIDTH 32

#define PCR_FILTERED_MODES (ARCH_MODE_BIT(ARCH_MODE_USER) | ARCH_MODE_BIT(ARCH_MODE_KERNEL))

static inline uint64_t pcr_filter(uint32_t modes)
{
    return (modes & ARCH_MODE_BIT(ARCH_MODE_USER) ? PCR_UT : 0) |
           (modes & ARCH_MODE_BIT(ARCH_MODE_KERNEL) ? PCR_ST : 0);
}

/* An even counter is the lower half. */
static inline uint64_t pic_half(uint64_t pic, uint32_t counter)
{
    return pic >> counter % 2 * PIC_WIDTH & PIC_LOWER;
}

static inline uint64_t pic_with_half(uint64_t pic, uint32_t counter, uint64_t value)
{
    return counter % 2 ? (pic & PIC_LOWER) | FIELD_PUT(PIC_UPPER, value)
                       : (pic & PIC_UPPER) | FIELD_PUT(PIC_LOWER, value);
}
