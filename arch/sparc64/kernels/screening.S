/* The kernels that every event gets. */
#include "arch/sparc64/kernel.h"

KERNEL alu, "for=all instructions=10 arithmetic=9 branches=1 taken=1 base=0 stress=0"
    LOOP
    .rept 2
    add %o1, 1, %o3
    xor %o1, %o2, %o4
    sllx %o1, 3, %o5
    sub %o1, %o2, %g1
    .endr
    END_KERNEL

/* Each class has a count of its own, so that one event cannot pass for another. */
KERNEL mixed, "for=all instructions=16 loads=3 stores=2 arithmetic=7 branches=4 taken=1 base=0 stress=0"
    LOOP
    .irp offset, 0, 8
    ldx [%o1 + \offset], %o3
    add %o1, 1, %o4
    NOT_TAKEN
    stx %o1, [%o1 + 64 + \offset]
    .endr
    ldx [%o1 + 16], %o5
    FILL
    NOT_TAKEN
    END_KERNEL

/* Slow on any core, yet with no access or jump. */
KERNEL decoy, "for=all instructions=24 arithmetic=21 divides=2 branches=1 taken=1 base=0 divide_uses=2 stress=0"
    SET_UP_STALL
    LOOP
    .rept 2
    STALL
    or %g4, %o5, %g4
    TIMES 9, "or %g4, %g5, %g4"
    .endr
    END_KERNEL
