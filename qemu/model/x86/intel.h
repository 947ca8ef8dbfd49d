/* What P6 and the parts with architectural perfmon share. */
#pragma once

#include "qemu/model/x86/x86.h"

/* The codes that stand for the fixed counters' events: event 0 with the unit masks 1 to 3. */
#define FIXED_EVENTS                                                                               \
    {0x00, X86_EXACTLY(1), {RETIRED(SIGNAL_INSTRUCTION)}},                                         \
        {0x00, X86_EXACTLY(2), {RETIRED(SIGNAL_CYCLE)}},                                           \
    {                                                                                              \
        0x00, X86_EXACTLY(3),                                                                      \
        {                                                                                          \
            RETIRED(SIGNAL_CYCLE)                                                                  \
        }                                                                                          \
    }

void intel_reset(void);
enum x86_access intel_read(uint32_t msr, uint64_t *value);
enum x86_access intel_write(uint32_t msr, uint64_t value);
void intel_identify(uint32_t leaf, uint32_t subleaf, uint32_t registers[4]);
void intel_interrupt(uint32_t counter);
