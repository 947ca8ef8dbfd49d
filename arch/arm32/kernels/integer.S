/* Integer arithmetic, multiplication and division. */
#include "arch/arm32/kernel.h"

KERNEL arithmetic_dense, "for=instructions,arithmetic instructions=18 arithmetic=17 branches=1 taken=1 base=0 stress=0"
    BEGIN
    BODY 4, "add r3, r0, r1", "eor r4, r0, r1", "sub r5, r0, r1", "lsl r6, r0, #3"

KERNEL arithmetic_chain, "for=arithmetic instructions=10 arithmetic=9 branches=1 taken=1 base=0 stress=0"
    BEGIN
    BODY 4, "add r3, r3, r0", "eor r3, r3, r1"

KERNEL nop_dense, "for=instructions,nops instructions=18 nops=16 arithmetic=1 branches=1 taken=1 base=0 stress=0"
    BEGIN
    BODY 16, "nop"

KERNEL multiply_dense, "for=instructions,multiplies,multiply_uses,divides instructions=10 multiplies=8 arithmetic=1 branches=1 taken=1 base=0 stress=0"
    BEGIN
    BODY 2, "mul r3, r0, r1", "mul r4, r0, r1", "mla r5, r0, r1, r0", "umull r6, r7, r0, r1"

KERNEL multiply_spaced, "for=multiplies instructions=18 multiplies=4 arithmetic=13 branches=1 taken=1 base=0 stress=0"
    BEGIN
    BODY 4, "mul r3, r0, r1", SPACE

/* A long quotient, since a small core stops dividing early where it can. */
KERNEL divide_dense, "for=instructions,divides,divide_uses,multiplies instructions=4 divides=2 arithmetic=1 branches=1 taken=1 base=0 stress=0", KERNEL_NEEDS_DIVIDE
    mvn r1, #0x80000000
    mov r2, #3
    LOOP
    udiv r3, r1, r2
    sdiv r12, r1, r2
    AGAIN
    bx lr

KERNEL divide_used, "for=divides,divide_uses instructions=6 divides=2 arithmetic=3 branches=1 taken=1 base=0 divide_uses=2 stress=0", KERNEL_NEEDS_DIVIDE
    mvn r1, #0x80000000
    mov r2, #3
    LOOP
    TIMES 2, "udiv r3, r1, r2", "orr r1, r1, r3"
    AGAIN
    bx lr
