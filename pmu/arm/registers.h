/*
 * What Arm's PMUs have in common: PMUv3 in AArch64, PMUv1 to v3 in AArch32, and Armv8.1-M's.
 *
 * Each has a port: a header, which its image.mk names as ARMPMU_PORT, and which adds
 *   SYSREG_READ and SYSREG_WRITE, and for them PMCR, PMSWINC and the set and clear registers
 *   PMOVS                   the register to read the overflow flags from
 *   ARMPMU_CLAUSE(text)     the text, if it cites the right manual for this PMU, or else NULL
 *   ARMPMU_SHORT_COUNT      an event counter's bits, up to its first possible overflow
 *   ARMPMU_QUIET_EVENT      an event that exists, and that plain code does not cause
 *   armpmu_sync()           makes earlier writes take effect
 *   armpmu_has_pmovsset()
 *   armpmu_long_controls()  the writable bits of PMCR that move an overflow to 64 bits
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "arch/bits.h"

/* The cycle counter's number, and its bit in the set and clear registers. */
#define ARMPMU_CYCLE          31
#define ARMPMU_CYCLE_BIT      BIT(ARMPMU_CYCLE)
#define ARMPMU_EVENT_COUNTERS BITS(30, 0)

#define PMCR_E      BIT(0)
#define PMCR_P      BIT(1)
#define PMCR_C      BIT(2)
#define PMCR_D      BIT(3)
#define PMCR_X      BIT(4)
#define PMCR_DP     BIT(5)
#define PMCR_LC     BIT(6)
#define PMCR_LP     BIT(7)
#define PMCR_FZO    BIT(9)
#define PMCR_N      BITS(15, 11)
#define PMCR_IDCODE BITS(23, 16)
#define PMCR_IMP    BITS(31, 24)

/* PMCCFILTR_EL0 has the same filter bits. */
#define PMEVTYPER_P        BIT(31)
#define PMEVTYPER_U        BIT(30)
#define PMEVTYPER_NSK      BIT(29)
#define PMEVTYPER_NSU      BIT(28)
#define PMEVTYPER_NSH      BIT(27)
#define PMEVTYPER_M        BIT(26)
#define PMEVTYPER_SH       BIT(24)
#define PMEVTYPER_EVTCOUNT BITS(15, 0)

#define PMSELR_SEL BITS(4, 0)

#define PMUSERENR_EN BIT(0)
#define PMUSERENR_SW BIT(1)
#define PMUSERENR_CR BIT(2)
#define PMUSERENR_ER BIT(3)

enum armpmu_event {
    EVENT_SW_INCR = 0x00,
    EVENT_L1D_CACHE_REFILL = 0x03,
    EVENT_L1D_CACHE = 0x04,
    EVENT_INST_RETIRED = 0x08,
    EVENT_EXC_TAKEN = 0x09,
    EVENT_CID_WRITE_RETIRED = 0x0b,
    EVENT_BR_MIS_PRED = 0x10,
    EVENT_CPU_CYCLES = 0x11,
    EVENT_BR_PRED = 0x12,
    EVENT_L1I_CACHE = 0x14,
    EVENT_INST_SPEC = 0x1b,
    EVENT_CHAIN = 0x1e,
    EVENT_STALL_FRONTEND = 0x23,
    EVENT_STALL_BACKEND = 0x24,
    EVENT_L1D_CACHE_LMISS_RD = 0x39,
    EVENT_STALL = 0x3c,
    EVENT_STALL_SLOT_BACKEND = 0x3d,
    EVENT_STALL_SLOT_FRONTEND = 0x3e,
    EVENT_STALL_SLOT = 0x3f,
    EVENT_SAMPLE_POP = 0x4000,
    EVENT_SAMPLE_COLLISION = 0x4003,
    EVENT_L1I_CACHE_LMISS = 0x4006,
};

/* PMCEID describes two runs of 64 events, from 0 and from here. */
#define PMCEID_EXTENDED 0x4000
#define PMCEID_RUN      64

/* Whether the PMU is known to have the event. */
bool armpmu_advertises(uint64_t event);

/* The filter bits that count in just these modes, in whichever Security state. */
uint64_t armpmu_filter(uint32_t modes);

/*
 * A counter's count and type registers by number, with no barrier after a write. Counter 31 stands
 * for the cycle counter and its filter.
 */
uint64_t armpmu_read_counter(uint32_t counter);
void armpmu_write_counter(uint32_t counter, uint64_t value);
uint64_t armpmu_read_type(uint32_t counter);
void armpmu_write_type(uint32_t counter, uint64_t value);
