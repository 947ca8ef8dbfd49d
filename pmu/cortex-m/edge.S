#include "pmu/arm/edge32.h"

#define PMU_BASE        0xe0003000
#define CNTENSET_OFFSET 0xc00
#define CNTENCLR_OFFSET 0xc20

    .thumb

.macro enter
    ldr r12, =PMU_BASE
.endm

.macro strobe offset
    str r0, [r12, #\offset]
    dsb
    isb
.endm

.macro enable
    strobe CNTENSET_OFFSET
.endm

.macro disable
    strobe CNTENCLR_OFFSET
.endm

/* The driver zeroes the counter first, so it cannot wrap here. */
.macro sample register
    rbit \register, r0
    clz \register, \register
    isb
    ldr \register, [r12, \register, lsl #2]
    uxth \register, \register
    isb
.endm

    edge_sequences
