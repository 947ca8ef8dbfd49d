/* Branches, jumps, calls and returns. A taken one skips a UDF, so that it really goes elsewhere. */
#include "arch/aarch64/kernel.h"

KERNEL branch_taken, "for=instructions,branches,taken instructions=10 arithmetic=1 branches=9 taken=9 base=0 stress=0"
    BODY 8, "cbnz passes, 1f", "udf #0", "1:"

KERNEL branch_not_taken, "for=branches,taken instructions=10 arithmetic=1 branches=9 taken=1 base=0 stress=0"
    BODY 8, "cbz passes, 99b"

KERNEL branch_spaced, "for=branches instructions=20 arithmetic=15 branches=5 taken=3 base=0 stress=0"
    LOOP
    .rept 2
    cmp passes, #0
    b.ne 1f
    udf #0
1:  SPACE
    tbnz memory, #0, 99b
    SPACE
    .endr
    AGAIN
    ret

KERNEL branch_stalled, "for=branches instructions=6 divides=2 long_divides=2 arithmetic=1 branches=3 taken=2 base=0 divide_uses=2 stress=0"
    STALL_YIELDS x0
    LOOP
    udiv x5, x14, x15
    cbz x5, 99b
    udiv x5, x14, x15
    cbnz x5, 1f
    udf #0
1:  AGAIN
    ret

/* Xorshift, on a seed that is new for each call. */
.macro NEXT_RANDOM
    eor argument, argument, argument, lsl #13
    eor argument, argument, argument, lsr #7
    eor argument, argument, argument, lsl #17
.endm

/* Either way a second branch does the opposite of the random one, so `taken` is exact. */
KERNEL branch_random, "for=instructions,branches,random_branches instructions=13 arithmetic=4 branches=9 taken=5 base=0 random_branches=4 stress=0", prepare=prepare_seed
    LOOP
    NEXT_RANDOM
    .irp bit, 11, 24, 37, 50
    tbz argument, #\bit, 1f
    cbnz passes, 2f
1:  cbz passes, 99b
2:
    .endr
    AGAIN
    ret

KERNEL jump_dense, "for=instructions,jumps,calls instructions=10 jumps=8 arithmetic=1 branches=1 taken=1 base=0 stress=0"
    BODY 8, "b 1f", "udf #0", "1:"

KERNEL jump_spaced, "for=jumps instructions=18 jumps=4 arithmetic=13 branches=1 taken=1 base=0 stress=0"
    BODY 4, "b 1f", "udf #0", "1:", SPACE

KERNEL jump_indirect, "for=indirect_jumps,indirect_calls,returns,jump_uses instructions=10 indirect_jumps=4 arithmetic=5 branches=1 taken=1 base=0 jump_uses=4 stress=0"
    BODY 4, "adr x3, 1f", "br x3", "udf #0", "1:"

KERNEL jump_stalled, "for=indirect_jumps instructions=4 indirect_jumps=1 divides=1 long_divides=1 arithmetic=1 branches=1 taken=1 base=0 divide_uses=1 jump_uses=1 stress=0"
    adr x3, 1f
    STALL_YIELDS x3
    BODY 1, STALL, "br x5", "udf #0", "1:"

/* Each jump picks one of eight slots. */
KERNEL jump_random, "for=indirect_jumps,random_targets instructions=15 indirect_jumps=2 jumps=2 arithmetic=10 branches=1 taken=1 base=0 random_targets=2 jump_uses=2 stress=0", prepare=prepare_seed
    LOOP
    NEXT_RANDOM
    .irp bit, 20, 40
    ubfx x3, argument, #\bit, #3
    adr x4, 1f
    add x4, x4, x3, lsl #3
    br x4
1:  TIMES 8, "b 2f", "udf #0"
2:
    .endr
    AGAIN
    ret

/* The rest of a kernel that calls: BODY, with the link register kept. */
.macro CALLS count, first, second
    mov x17, x30
    LOOP
    TIMES \count, "\first", "\second"
    AGAIN
    mov x30, x17
    ret
.endm

KERNEL call_dense, "for=instructions,jumps,calls,indirect_calls,returns instructions=10 jumps=4 calls=4 indirect_jumps=4 returns=4 arithmetic=1 branches=1 taken=1 base=0 stress=0"
    CALLS 4, "bl .Lleaf"

KERNEL call_spaced, "for=calls,returns instructions=18 jumps=2 calls=2 indirect_jumps=2 returns=2 arithmetic=13 branches=1 taken=1 base=0 stress=0"
    CALLS 2, "bl .Lspaced_leaf", SPACE

KERNEL call_indirect, "for=indirect_jumps,calls,indirect_calls,returns instructions=10 indirect_jumps=8 calls=4 indirect_calls=4 returns=4 arithmetic=1 branches=1 taken=1 base=0 stress=0"
    adr x3, .Lleaf
    CALLS 4, "blr x3"

KERNEL call_stalled, "for=indirect_calls instructions=8 indirect_jumps=4 calls=2 indirect_calls=2 returns=2 divides=2 long_divides=2 arithmetic=1 branches=1 taken=1 base=0 divide_uses=2 jump_uses=2 stress=0"
    adr x3, .Lleaf
    STALL_YIELDS x3
    CALLS 2, STALL, "blr x5"

/* The one kernel with more calls than returns. */
KERNEL call_onward, "for=calls,returns instructions=6 jumps=4 calls=4 arithmetic=1 branches=1 taken=1 base=0"
    CALLS 4, "bl . + 4"

.Lspaced_leaf:
    SPACE
.Lleaf:
    ret

/* The callee goes back to one of eight slots, whatever the return stack says. */
KERNEL return_random, "for=returns,random_returns instructions=10 jumps=2 calls=1 indirect_jumps=1 returns=1 arithmetic=6 branches=1 taken=1 base=0 random_targets=1 random_returns=1 jump_uses=1 stress=0", prepare=prepare_seed
    mov x17, x30
    LOOP
    NEXT_RANDOM
    bl 1f
    TIMES 8, "b 2f", "udf #0"
1:  ubfx x3, argument, #30, #3
    add x30, x30, x3, lsl #3
    ret
2:  AGAIN
    mov x30, x17
    ret
