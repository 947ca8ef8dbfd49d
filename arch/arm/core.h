/* What every Arm core has: barriers, and the layout of its ids. */
#pragma once

#include "arch/bits.h"

static inline void isb(void)
{
    __asm__ volatile("isb" : : : "memory");
}

static inline void dsb(void)
{
    __asm__ volatile("dsb sy" : : : "memory");
}

static inline void sev(void)
{
    __asm__ volatile("sev");
}

#define MIDR_IMPLEMENTER BITS(31, 24)
#define MIDR_VARIANT     BITS(23, 20)
#define MIDR_PARTNUM     BITS(15, 4)
#define MIDR_REVISION    BITS(3, 0)

#define MPIDR_AFF3     BITS(39, 32)
#define MPIDR_AFF2_TO0 BITS(23, 0)
#define MPIDR_AFFINITY (MPIDR_AFF3 | MPIDR_AFF2_TO0)

/* The implementer and part of a MIDR or a Cortex-M's CPUID together, as 0x41d03. */
static inline uint32_t core_part_number(uint64_t id)
{
    return (uint32_t)(FIELD_PUT(BITS(19, 12), FIELD_GET(MIDR_IMPLEMENTER, id)) |
                      FIELD_GET(MIDR_PARTNUM, id));
}

/* This core's MPIDR_AFFINITY. A Cortex-M has none. */
uint64_t core_affinity(void);

/* The low word of the Generic Timer's virtual count. Both are 0 on a core without that timer. */
struct core_time {
    uint32_t ticks;
    uint32_t frequency;
};

struct core_time core_time(void);
