/* pmu/arm/edge.h's sequences in A32 and Thumb-2. For assembly. */
#pragma once

#include "pmu/arm/edge.h"

/* clang-format off */

.syntax unified

/* EDGE_RUN instructions, in one dependent chain but for the branch. */
.macro run
    mov r3, #EDGE_RUN / 4
1:  eor r3, r3, r0
    eor r3, r3, r0
    subs r3, r3, #1
    bne 1b
.endm

/* The port gives the macros `enter`, `enable`, `disable` and `sample REGISTER`. */
.macro edge_sequences
    .section .text.armpmu_time, "ax"
    .globl armpmu_time_start
    .type armpmu_time_start, %function
armpmu_time_start:
    enter
    sample r1
    run
    enable
    run
    sample r2
    disable
    sub r0, r2, r1
    bx lr

    .globl armpmu_time_stop
    .type armpmu_time_stop, %function
armpmu_time_stop:
    enter
    enable
    run /* so that the start edge is well past */
    sample r1
    run
    disable
    run
    sample r2
    sub r0, r2, r1
    bx lr
.endm

    /* clang-format on */
