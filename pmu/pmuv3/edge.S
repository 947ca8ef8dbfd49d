#include "pmu/arm/edge.h"

/* EDGE_RUN instructions, in one dependent chain but for the branch. */
.macro run
    mov x3, #EDGE_RUN / 4
1:  eor x3, x3, x0
    eor x3, x3, x0
    sub x3, x3, #1
    cbnz x3, 1b
.endm

.macro sample register
    isb
    mrs \register, pmxevcntr_el0
    isb
.endm

    .text
    .globl armpmu_time_start
    .type armpmu_time_start, %function
armpmu_time_start:
    sample x1
    run
    msr pmcntenset_el0, x0
    isb
    run
    sample x2
    msr pmcntenclr_el0, x0
    isb
    sub w0, w2, w1
    ret

    .globl armpmu_time_stop
    .type armpmu_time_stop, %function
armpmu_time_stop:
    msr pmcntenset_el0, x0
    isb
    run /* so that the start edge is well past */
    sample x1
    run
    msr pmcntenclr_el0, x0
    isb
    run
    sample x2
    sub w0, w2, w1
    ret
