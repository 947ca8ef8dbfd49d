/* The counters of the Data Watchpoint and Trace unit. */
#pragma once

#include "arch/cortex-m/system.h"
#include "pmu/cortex-m/numbers.h"
#include "pmu/pmu.h"

#define DWT_CTRL     0xe0001000
#define DWT_COUNTERS 0xe0001004
#define DWT_LAR      0xe0001fb0

#define DWT_CTRL_CYCCNTENA BIT(0)
#define DWT_CTRL_EVTENA    BITS(21, 17) /* CPIEVTENA to FOLDEVTENA */
#define DWT_CTRL_CYCDISS   BIT(23)
#define DWT_CTRL_NOPRFCNT  BIT(24)
#define DWT_CTRL_NOCYCCNT  BIT(25)
#define DWT_CTRL_FEATURES  BITS(31, 24)

/* The five profiling counters, their width, and the capability that marks them. */
#define DWT_PROFILING_COUNTERS BITS(DWT_FOLDCNT, DWT_CPICNT)
#define DWT_PROFILING_WIDTH    8
#define DWT_PROFILING          PMU_FAMILY_CAPABILITY

/* The capability of all six. */
#define DWT_ANY (PMU_FAMILY_CAPABILITY << 1)

static inline uintptr_t dwt_address(uint32_t counter)
{
    return DWT_COUNTERS + (counter - DWT_CYCCNT) * sizeof(uint32_t);
}

/* A profiling counter's upper bits are reserved. */
static inline uint32_t dwt_read(uint32_t counter)
{
    return SYSREG_READ(dwt_address(counter)) & (counter == DWT_CYCCNT ? UINT32_MAX : UINT8_MAX);
}

/* The bits of DWT_CTRL that enable these counters. */
static inline uint64_t dwt_enables(uint64_t counters)
{
    return FIELD_PUT(DWT_CTRL_EVTENA, FIELD_GET(DWT_PROFILING_COUNTERS, counters)) |
           (counters & BIT(DWT_CYCCNT) ? DWT_CTRL_CYCCNTENA : 0);
}
