/* The PMU of Armv8.1-M: the port that pmu/arm/registers.h asks for. */
#pragma once

#include "arch/cortex-m/system.h"
#include "pmu/arm/registers.h"

#define PMU_EVCNTR  0xe0003000 /* PMU_CCNTR is number 31 */
#define PMU_EVTYPER 0xe0003400
#define PMCNTENSET  0xe0003c00
#define PMCNTENCLR  0xe0003c20
#define PMINTENSET  0xe0003c40
#define PMINTENCLR  0xe0003c60
#define PMOVSCLR    0xe0003c80
#define PMSWINC     0xe0003ca0
#define PMOVSSET    0xe0003cc0
#define PMOVS       PMOVSSET
#define PMU_TYPE    0xe0003e00
#define PMCR        0xe0003e04 /* PMU_CTRL */

#define PMU_TYPE_N   BITS(7, 0)
#define PMU_TYPE_CC  BIT(14)
#define PMU_TYPE_FZO BIT(21)

#define PMU_EVCNTR_WIDTH 16

#define ARMPMU_CLAUSE(text) NULL
#define ARMPMU_SHORT_COUNT  WIDTH_MASK(PMU_EVCNTR_WIDTH)
#define ARMPMU_QUIET_EVENT  EVENT_EXC_TAKEN

static inline void armpmu_sync(void)
{
    system_sync();
}

static inline bool armpmu_has_pmovsset(void)
{
    return true;
}

static inline uint64_t armpmu_long_controls(void)
{
    return 0;
}
