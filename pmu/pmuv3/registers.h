/* The registers of the Arm Performance Monitors Extension, version 3. */
#pragma once

#include <stdbool.h>

#include "arch/aarch64/level.h"
#include "pmu/arm/registers.h"

/* The port that pmu/arm/registers.h asks for. */
#define PMCR       pmcr_el0
#define PMCNTENSET pmcntenset_el0
#define PMCNTENCLR pmcntenclr_el0
#define PMINTENSET pmintenset_el1
#define PMINTENCLR pmintenclr_el1
#define PMOVS      pmovsset_el0
#define PMOVSSET   pmovsset_el0
#define PMOVSCLR   pmovsclr_el0
#define PMSWINC    pmswinc_el0

#define ARMPMU_CLAUSE(text) (text)
#define ARMPMU_SHORT_COUNT  BITS(31, 0)
#define ARMPMU_QUIET_EVENT  EVENT_CID_WRITE_RETIRED

#define EL0_AARCH64_AND_32 2

#define ID_AA64DFR0_DEBUGVER BITS(3, 0)
#define ID_AA64DFR0_PMSVER   BITS(35, 32)
#define ID_AA64DFR0_PMUVER   BITS(11, 8)
#define ID_AA64DFR0_HPMN0    BITS(63, 60)
#define ID_AA64DFR1_PMICNTR  BITS(39, 36)

enum pmuv3_version {
    PMUV3_NONE = 0,
    PMUV3 = 1,
    PMUV3P1 = 4,
    PMUV3P4 = 5,
    PMUV3P5 = 6,
    PMUV3P7 = 7,
    PMUV3P8 = 8,
    PMUV3P9 = 9,
    PMUV3_IMPLEMENTATION_DEFINED = 15,
};

#define PMUV3_ALL_COUNTERS BITS(32, 0) /* with F0, the instruction counter */

#define PMMIR_EL1   S3_0_C9_C14_6
#define PMMIR_SLOTS BITS(7, 0)

#define MDCR_EL2_HPMN   BITS(4, 0)
#define MDCR_EL2_TPMCR  BIT(5)
#define MDCR_EL2_TPM    BIT(6)
#define MDCR_EL2_HPME   BIT(7)
#define MDCR_EL2_HPMD   BIT(17)
#define MDCR_EL2_HCCD   BIT(23)
#define MDCR_EL2_HLP    BIT(26)
#define MDCR_EL2_HPMFZO BIT(29)

#define MDCR_EL3_TPM  BIT(6)
#define MDCR_EL3_SPME BIT(17)
#define MDCR_EL3_SCCD BIT(23)
#define MDCR_EL3_MCCD BIT(34)
#define MDCR_EL3_MPMX BIT(35)
#define MDCR_EL3_PMEE BITS(41, 40)

#define HDFGRTR_EL2 S3_4_C3_C1_4
#define HDFGWTR_EL2 S3_4_C3_C1_5

/* The two have one layout, but for registers that go one way only. */
#define HDFGXTR_PMEVCNTRN  BIT(12)
#define HDFGXTR_PMEVTYPERN BIT(13)
#define HDFGXTR_PMCCFILTR  BIT(14)
#define HDFGXTR_PMCCNTR    BIT(15)
#define HDFGXTR_PMCNTEN    BIT(16)
#define HDFGXTR_PMINTEN    BIT(17)
#define HDFGXTR_PMOVS      BIT(18)
#define HDFGXTR_PMSELR     BIT(19)
#define HDFGWTR_PMSWINC    BIT(20)
#define HDFGWTR_PMCR       BIT(21)
#define HDFGRTR_PMMIR      BIT(22)
#define HDFGXTR_PMUSERENR  BIT(57)
#define HDFGRTR_PMCEIDN    BIT(58)

static inline enum pmuv3_version pmuv3_version(void)
{
    return (enum pmuv3_version)SYSREG_FIELD(id_aa64dfr0_el1, ID_AA64DFR0_PMUVER);
}

/* How many event counters the current level sees. */
static inline uint32_t pmuv3_event_counters(void)
{
    return (uint32_t)SYSREG_FIELD(pmcr_el0, PMCR_N);
}

static inline void armpmu_sync(void)
{
    isb();
}

static inline bool armpmu_has_pmovsset(void)
{
    return true;
}

/* Whether PMCR_EL0.LC and D exist. */
static inline bool pmuv3_has_aarch32(void)
{
    return SYSREG_FIELD(id_aa64pfr0_el1, ID_AA64PFR0_EL0) == EL0_AARCH64_AND_32;
}

static inline uint64_t armpmu_long_controls(void)
{
    return PMCR_LP | (pmuv3_has_aarch32() ? PMCR_LC : 0);
}
