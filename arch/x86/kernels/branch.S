/* Branches, jumps, calls and returns. A taken one skips a UD2, so that it really goes elsewhere. */
#include "arch/x86/kernel.h"

/* The loop's own SUB leaves ZF clear for the next pass. */
.macro NOT_ZERO
    test PASSES, PASSES
.endm

KERNEL branch_taken, "for=instructions,branches,taken instructions=10 arithmetic=1 branches=9 taken=9 base=0 stress=0"
    NOT_ZERO
    REPEAT(8, jnz 1f; ud2; .balign 16; 1:)
    ret

KERNEL branch_not_taken, "for=branches,taken instructions=10 arithmetic=1 branches=9 taken=1 base=0 stress=0"
    NOT_ZERO
    REPEAT(8, {disp32} jz 99b)
    ret

KERNEL branch_spaced, "for=branches instructions=22 arithmetic=17 branches=5 taken=3 base=0 stress=0"
    REPEAT(2, NOT_ZERO; jnz 1f; ud2; 1: SPACE; NOT_ZERO; jz 99b; SPACE)
    ret

KERNEL branch_stalled, "for=branches instructions=12 divides=2 arithmetic=7 branches=3 taken=2 base=0 divide_uses=2 stress=0"
    STALL_YIELDS %esi
    REPEAT(1, STALL; test %eax, %eax; jz 99b; STALL; test %eax, %eax; jnz 1f; ud2; 1:)
    ret

/* Nine instructions of xorshift, on a seed that is new for each call. */
.macro NEXT_RANDOM
    .irp shift, "shl $13", "shr $17", "shl $5"
    mov %edx, %eax
    \shift, %eax
    xor %eax, %edx
    .endr
.endm

/* Either way a second branch does the opposite of the random one, so `taken` is exact. */
KERNEL branch_random, "for=instructions,branches,random_branches instructions=23 arithmetic=14 branches=9 taken=5 base=0 random_branches=4 stress=0", prepare=prepare_seed
    LOOP
    NEXT_RANDOM
    .irp mask, 0x8, 0x800, 0x80000, 0x8000000
    test $\mask, %edx
    jz 1f
    jnz 2f
1:  jnz 99b
2:
    .endr
    AGAIN
    ret

KERNEL jump_dense, "for=instructions,jumps,calls instructions=10 jumps=8 arithmetic=1 branches=1 taken=1 base=0 stress=0"
    REPEAT(8, jmp 1f; ud2; .balign 16; 1:)
    ret

KERNEL jump_spaced, "for=jumps instructions=18 jumps=4 arithmetic=13 branches=1 taken=1 base=0 stress=0"
    REPEAT(4, jmp 1f; ud2; 1: SPACE)
    ret

KERNEL jump_indirect, "for=indirect_jumps,indirect_calls,returns,jump_uses instructions=10 indirect_jumps=4 arithmetic=5 branches=1 taken=1 base=0 jump_uses=4 stress=0"
    ADDRESS BX, 99f
    REPEAT(4, lea 1f - 99b(BX), AX; jmp *AX; ud2; .balign 16; 1:)
    ret

KERNEL jump_stalled, "for=indirect_jumps instructions=6 indirect_jumps=1 divides=1 arithmetic=3 branches=1 taken=1 base=0 divide_uses=1 jump_uses=1 stress=0"
    ADDRESS AX, 1f
    STALL_YIELDS %eax
    REPEAT(1, STALL; jmp *AX; ud2; 1:)
    ret

/* Eight places of SLOT_SIZE bytes, which all lead to the next label 2. */
#define SLOT_SIZE 8
.macro SLOTS
    .rept 8
3:  jmp 2f
    .skip SLOT_SIZE - (. - 3b), 0xcc
    .endr
.endm

/* Three instructions that add the offset of a random slot to `base`, in AX. */
.macro PICK_SLOT base
    mov %edx, %eax
    shr $29, %eax
    lea (\base, AX, SLOT_SIZE), AX
.endm

KERNEL jump_random, "for=indirect_jumps,random_targets instructions=16 indirect_jumps=1 jumps=1 arithmetic=13 branches=1 taken=1 base=0 random_targets=1 jump_uses=1 stress=0", prepare=prepare_seed
    ADDRESS BX, 1f
    REPEAT(1, NEXT_RANDOM; PICK_SLOT BX; jmp *AX; 1: SLOTS; 2:)
    ret

KERNEL call_dense, "for=instructions,jumps,calls,indirect_calls,returns,loads,stores instructions=10 jumps=4 calls=4 indirect_jumps=4 returns=4 loads=4 stores=4 pushes=4 pops=4 arithmetic=1 branches=1 taken=1 base=0 stress=0"
    REPEAT(4, call .Lleaf)
    ret

KERNEL call_spaced, "for=calls,returns instructions=18 jumps=2 calls=2 indirect_jumps=2 returns=2 loads=2 stores=2 pushes=2 pops=2 arithmetic=13 branches=1 taken=1 base=0 stress=0"
    REPEAT(2, call .Lspaced_leaf; SPACE)
    ret

KERNEL call_indirect, "for=indirect_jumps,calls,indirect_calls,returns instructions=10 indirect_jumps=8 calls=4 indirect_calls=4 returns=4 loads=4 stores=4 pushes=4 pops=4 arithmetic=1 branches=1 taken=1 base=0 stress=0"
    ADDRESS BX, .Lleaf
    REPEAT(4, call *BX)
    ret

KERNEL call_stalled, "for=indirect_calls instructions=12 indirect_jumps=4 calls=2 indirect_calls=2 returns=2 loads=2 stores=2 pushes=2 pops=2 divides=2 arithmetic=5 branches=1 taken=1 base=0 divide_uses=2 jump_uses=2 stress=0"
    ADDRESS AX, .Lleaf
    STALL_YIELDS %eax
    REPEAT(2, STALL; call *AX)
    ret

.Lspaced_leaf:
    SPACE
.Lleaf:
    ret

/* The callee goes back to one of eight slots, whatever the return stack says. */
KERNEL return_random, "for=returns,random_returns instructions=19 jumps=2 calls=1 indirect_jumps=1 returns=1 loads=2 stores=2 pushes=2 pops=2 arithmetic=13 branches=1 taken=1 base=0 random_targets=1 random_returns=1 jump_uses=1 stress=0", prepare=prepare_seed
    REPEAT(1, NEXT_RANDOM; call 1f; SLOTS; 1: pop BX; PICK_SLOT BX; push AX; ret; 2:)
    ret
