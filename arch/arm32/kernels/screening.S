/* The kernels that every event meets. They are short, for the sake of the DWT's 8-bit counters. */
#include "arch/arm32/kernel.h"

KERNEL alu, "for=all instructions=10 arithmetic=9 branches=1 taken=1 base=0 stress=0"
    LOOP
    TIMES 2, "add r3, r3, #1", "eor r12, r12, r0", "sub r2, r2, #3", "orr r1, r1, r0"
    AGAIN
    bx lr

KERNEL mixed, "for=all instructions=14 loads=3 stores=2 arithmetic=5 branches=3 taken=2 jumps=1 base=0 stress=0"
    BEGIN
    LOOP
    ldr r3, [memory]
    ldr r4, [memory, #8]
    add r6, r6, #1
    beq 1f
    ldr r5, [memory, #16]
    eor r7, r7, passes
1:  str passes, [memory, #32]
    bne 2f
    udf #0
2:  add r2, r2, #1
    str passes, [memory, #40]
    b 3f
    udf #0
3:  add r12, r12, #1
    AGAIN
    DONE

/* Each multiplication waits for the one before: few instructions a cycle, and no memory. */
KERNEL decoy, "for=all instructions=18 multiplies=16 arithmetic=1 branches=1 taken=1 base=0 multiply_uses=15 stress=0"
    CONSTANT r3, 0x9e3779b9
    mov r2, r3
    LOOP
    TIMES 16, "mul r3, r2, r3"
    AGAIN
    bx lr
