/* The PCR of SPARC64 VI and VII, and the events that the driver and the checks name. */
#pragma once

#include "arch/sparc64/counters.h"

#define PCR_ULRO BIT(3) /* this write leaves SL and SU alone */
#define PCR_SL   BITS(9, 4)
#define PCR_SU   BITS(16, 11)
#define PCR_SC   BITS(20, 18)
#define PCR_NC   BITS(24, 22)
#define PCR_OVRO BIT(26) /* this write leaves OVF alone */
#define PCR_OVF  BITS(47, 32)

#define SUN4U_PAIRS    4
#define SUN4U_COUNTERS 0xff

#define SUN4U_CYCLE_COUNTS          0x00
#define SUN4U_INSTRUCTION_COUNTS    0x01
#define SUN4U_PREFETCH_INSTRUCTIONS 0x0c
#define SUN4U_NO_EVENT              0x3f

static inline uint64_t pcr_events(uint64_t lower, uint64_t upper)
{
    return FIELD_PUT(PCR_SL, lower) | FIELD_PUT(PCR_SU, upper);
}
