/* The PCR of UltraSPARC T2, T2+ and T3, and the events that the driver and the checks name. */
#pragma once

#include "arch/sparc64/counters.h"
#include "pmu/sun4v/code.h"

#define PCR_HT     BIT(3) /* only the hypervisor can change it */
#define PCR_TOE    BITS(5, 4)
#define PCR_EVENT0 BITS(17, 6) /* SL0 and MASK0 */
#define PCR_OV0    BIT(18)
#define PCR_EVENT1 BITS(30, 19)
#define PCR_OV1    BIT(31)
#define PCR_SAMPLE BIT(32)
#define PCR_HOLDOV BITS(63, 62) /* this write leaves that counter's OV alone */

#define SUN4V_ATOMICS     0x280
#define SUN4V_INSTR_SW    0x220
#define SUN4V_INSTR_CNT   0x2fd
#define SUN4V_L2_DMISS_LD 0x320

/* While TOE is set, the flag and the trap may come this many events before the wrap. */
#define SUN4V_EARLY_MAX 16

static inline uint64_t pcr_event(uint32_t counter, uint64_t code)
{
    return counter ? FIELD_PUT(PCR_EVENT1, code) : FIELD_PUT(PCR_EVENT0, code);
}
