/* What the vector table calls. */
#pragma once

#include <stdint.h>

/* As exception entry pushes it. */
struct trap_frame {
    uint32_t r0_to_r3[4];
    uint32_t r12;
    uint32_t lr;
    uint32_t pc;
    uint32_t xpsr;
};

void trap_fault(struct trap_frame *frame, uint32_t exception);
void trap_debug_monitor(void);
