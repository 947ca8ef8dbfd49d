/* What cores need to know to work together. */
#include "arch/aarch64/sysreg.h"

uint64_t core_affinity(void)
{
    return SYSREG_READ(mpidr_el1) & MPIDR_AFFINITY;
}

struct core_time core_time(void)
{
    return (struct core_time){(uint32_t)SYSREG_READ(cntvct_el0), (uint32_t)SYSREG_READ(cntfrq_el0)};
}
