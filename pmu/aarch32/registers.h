/* PMUv1 to PMUv3 in AArch32: the port that pmu/arm/registers.h asks for, and the rest. */
#pragma once

#include "arch/aarch32/mode.h"
#include "pmu/arm/registers.h"

#define PMCR       CP15(0, c9, c12, 0)
#define PMCNTENSET CP15(0, c9, c12, 1)
#define PMCNTENCLR CP15(0, c9, c12, 2)
#define PMOVSR     CP15(0, c9, c12, 3)
#define PMSWINC    CP15(0, c9, c12, 4)
#define PMSELR     CP15(0, c9, c12, 5)
#define PMCEID0    CP15(0, c9, c12, 6)
#define PMCEID1    CP15(0, c9, c12, 7)
#define PMCCNTR    CP15(0, c9, c13, 0)
#define PMXEVTYPER CP15(0, c9, c13, 1)
#define PMXEVCNTR  CP15(0, c9, c13, 2)
#define PMUSERENR  CP15(0, c9, c14, 0)
#define PMINTENSET CP15(0, c9, c14, 1)
#define PMINTENCLR CP15(0, c9, c14, 2)
#define PMOVSSET   CP15(0, c9, c14, 3)
#define PMCEID2    CP15(0, c9, c14, 4)
#define PMCEID3    CP15(0, c9, c14, 5)
#define PMOVS      PMOVSR
#define PMOVSCLR   PMOVSR

#define HDCR_HPMN  BITS(4, 0)
#define HDCR_TPMCR BIT(5)
#define HDCR_TPM   BIT(6)
#define HDCR_HPME  BIT(7)

#define ID_DFR0_PERFMON BITS(27, 24)

/* An Armv7 core need not say that it has PMUv1. */
enum aarch32_pmu_version {
    PERFMON_UNSTATED = 0,
    PERFMON_V1 = 1,
    PERFMON_V2 = 2,
    PERFMON_V3 = 3,
    PERFMON_V3P1 = 4,
    PERFMON_NONE = 15
};

#define ARMPMU_CLAUSE(text) NULL
#define ARMPMU_SHORT_COUNT  BITS(31, 0)
#define ARMPMU_QUIET_EVENT  EVENT_CID_WRITE_RETIRED

static inline enum aarch32_pmu_version aarch32_pmu_version(void)
{
    return (enum aarch32_pmu_version)SYSREG_FIELD(ID_DFR0, ID_DFR0_PERFMON);
}

static inline uint32_t aarch32_event_counters(void)
{
    return (uint32_t)SYSREG_FIELD(PMCR, PMCR_N);
}

static inline void armpmu_sync(void)
{
    isb();
}

/* Before PMUv3 it comes with the Virtualization Extensions. */
static inline bool armpmu_has_pmovsset(void)
{
    return aarch32_pmu_version() >= PERFMON_V3 || core_has_hyp();
}

/* The driver leaves LC and LP clear, since AArch32 sees only an event counter's low word. */
static inline uint64_t armpmu_long_controls(void)
{
    return 0;
}

/* Tells the accessors that this is no PMUv1, whose cycle counter has no type register. */
void aarch32_use_filters(void);

/* PMCR.N, as that mode reads it. */
uint32_t aarch32_counters_seen_by(enum arch_mode mode);

/* Whether PMCEID0 could be read. */
bool aarch32_has_pmceid(void);

/* Where Hyp mode is in reach. The write takes effect at once. */
uint32_t aarch32_read_hdcr(void);
void aarch32_write_hdcr(uint64_t value);
