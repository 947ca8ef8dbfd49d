/* The loop of a kernel, in A64, A32 and Thumb-2 alike. For assembly. */
#pragma once

/* clang-format off */

/* LOOP ... AGAIN is the loop. It adds two instructions to a pass: a SUBS and a taken BNE. */
.macro LOOP
99:
.endm

.macro AGAIN
    subs passes, passes, #1
    bne 99b
.endm

/* `count` copies of up to four instructions, each in quotes. */
.macro TIMES count, first, second, third, fourth
    .rept \count
    \first
    \second
    \third
    \fourth
    .endr
.endm

    /* clang-format on */
