/* Branches, jumps, calls and returns. A taken one skips a UDF, so that it really goes elsewhere. */
#include "arch/arm32/kernel.h"

KERNEL branch_taken, "for=instructions,branches,taken instructions=10 arithmetic=1 branches=9 taken=9 base=0 stress=0"
    BEGIN
    BODY 8, "bne 1f", "udf #0", "1:"

KERNEL branch_not_taken, "for=instructions,branches,taken instructions=10 arithmetic=1 branches=9 taken=1 base=0 stress=0"
    BEGIN
    BODY 8, "beq 99b"

KERNEL branch_spaced, "for=branches instructions=18 arithmetic=13 branches=5 taken=3 base=0 stress=0"
    BEGIN
    BODY 2, "bne 1f; udf #0; 1:", SPACE, "beq 99b", SPACE

/* Either way a second branch does the opposite of the random one, so `taken` is exact. */
KERNEL branch_random, "for=instructions,branches,random_branches instructions=17 arithmetic=8 branches=9 taken=5 base=0 random_branches=4 stress=0", prepare=prepare_seed
    LOOP
    eor argument, argument, argument, lsl #13 /* xorshift */
    eor argument, argument, argument, lsr #17
    eor argument, argument, argument, lsl #5
    .irp bit, 6, 13, 20, 27
    tst argument, #1 << \bit
    beq 1f
    bne 2f
1:  bne 99b
2:
    .endr
    AGAIN
    bx lr

KERNEL jump_dense, "for=instructions,jumps,calls instructions=10 jumps=8 arithmetic=1 branches=1 taken=1 base=0 stress=0"
    BEGIN
    BODY 8, "b 1f", "udf #0", "1:"

KERNEL jump_spaced, "for=jumps instructions=18 jumps=4 arithmetic=13 branches=1 taken=1 base=0 stress=0"
    BEGIN
    BODY 4, "b 1f", "udf #0", "1:", SPACE

KERNEL jump_indirect, "for=indirect_jumps,indirect_calls,returns,jump_uses instructions=10 indirect_jumps=4 arithmetic=5 branches=1 taken=1 base=0 jump_uses=4 stress=0"
    BEGIN
    BODY 4, "TARGET r3, 1f", "bx r3", "udf #0", "1:"

/* The rest of a kernel that calls: BODY, with the link register kept. */
.macro CALLS count, first, second
    mov r12, lr
    LOOP
    TIMES \count, "\first", "\second"
    AGAIN
    mov lr, r12
    DONE
.endm

KERNEL call_dense, "for=instructions,jumps,calls,indirect_calls,returns instructions=10 jumps=4 calls=4 indirect_jumps=4 returns=4 arithmetic=1 branches=1 taken=1 base=0 stress=0"
    BEGIN
    CALLS 4, "bl .Lleaf"

KERNEL call_spaced, "for=calls,returns instructions=18 jumps=2 calls=2 indirect_jumps=2 returns=2 arithmetic=13 branches=1 taken=1 base=0 stress=0"
    BEGIN
    CALLS 2, "bl .Lspaced_leaf", SPACE

KERNEL call_indirect, "for=indirect_jumps,calls,indirect_calls,returns instructions=10 indirect_jumps=8 calls=4 indirect_calls=4 returns=4 arithmetic=1 branches=1 taken=1 base=0 stress=0"
    BEGIN
    TARGET r3, .Lleaf
    CALLS 4, "blx r3"

.Lspaced_leaf:
    SPACE
.Lleaf:
    bx lr
