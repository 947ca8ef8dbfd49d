/* For assembly: functions that C calls. */
#pragma once

/* clang-format off */

.macro FUNCTION name
    .text
    .balign 4
    .globl \name
    .hidden \name
    .type \name, #function
\name:
.endm

.macro END name
    .size \name, . - \name
.endm

/* Puts a symbol's address in a register, and overwrites %o7. */
.macro ADDRESS symbol, register
    sethi %pc22(\symbol - 4), \register
    call . + 8
     add \register, %pc10(\symbol + 4), \register
    signx \register
    add \register, %o7, \register
.endm

                                                                      /* clang-format on */
