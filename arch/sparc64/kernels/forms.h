/* For assembly: one instruction in the three forms that reveal an undercount. */
#pragma once

#include "arch/sparc64/kernel.h"

/* clang-format off */

/* Four of the instruction in a pass. `each` gives their quantities, such as "loads=4". */
.macro DENSE name, for, each, instruction, needs=0, set_up=
KERNEL \name, "for=\for instructions=6 \each arithmetic=1 branches=1 taken=1 base=0 stress=0", \needs
    \set_up
    LOOP
    TIMES 4, "\instruction"
    END_KERNEL
.endm

.macro FORMS name, for, each, instruction, needs=0, set_up=
    DENSE \name\()_dense, "\for", "\each", "\instruction", \needs, \set_up

KERNEL \name\()_spaced, "for=\for instructions=18 \each arithmetic=13 branches=1 taken=1 base=0 stress=0", \needs
    \set_up
    LOOP
    .rept 4
    \instruction
    FILL 3
    .endr
    END_KERNEL

KERNEL \name\()_stalled, "for=\for instructions=7 \each divides=1 arithmetic=1 branches=1 taken=1 base=0 stress=0", \needs
    \set_up
    SET_UP_STALL
    LOOP
    STALL
    TIMES 4, "\instruction"
    END_KERNEL
.endm

/* clang-format on */
