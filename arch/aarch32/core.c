/* What cores need to know to work together. */
#include "arch/aarch32/sysreg.h"

#define CNTFRQ           CP15(0, c14, c0, 0)
#define ID_PFR1_GENTIMER BITS(19, 16)

uint64_t core_affinity(void)
{
    return SYSREG_READ(MPIDR) & MPIDR_AFF2_TO0;
}

struct core_time core_time(void)
{
    uint64_t count;

    if (!SYSREG_FIELD(ID_PFR1, ID_PFR1_GENTIMER))
        return (struct core_time){0};
    __asm__ volatile("mrrc p15, 1, %Q0, %R0, c14" : "=r"(count)); /* CNTVCT */
    return (struct core_time){(uint32_t)count, SYSREG_READ(CNTFRQ)};
}
