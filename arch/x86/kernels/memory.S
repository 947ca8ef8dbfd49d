/*
 * Loads and stores that hit in the cache. Neighbours use different lines, so that a core cannot
 * merge them.
 */
#include "arch/x86/kernel.h"

KERNEL load_dense, "for=instructions,loads,stores,unaligned_loads,fp_loads,load_uses,atomics instructions=10 loads=8 arithmetic=1 branches=1 taken=1 base=0 stress=0"
    REPEAT(2, mov (MEMORY), AX; mov 264(MEMORY), BX; mov 528(MEMORY), CX; mov 792(MEMORY), DX)
    ret

KERNEL load_spaced, "for=loads instructions=18 loads=4 arithmetic=13 branches=1 taken=1 base=0 stress=0"
    REPEAT(2, mov (MEMORY), %eax; SPACE; mov 264(MEMORY), %ebx; SPACE)
    ret

KERNEL load_stalled, "for=loads,address_uses instructions=10 loads=2 divides=2 arithmetic=5 branches=1 taken=1 base=0 divide_uses=2 address_uses=2 stress=0"
    STALL_YIELDS %esi
    REPEAT(2, STALL; mov (AX), %ebp)
    ret

KERNEL load_used, "for=load_uses instructions=10 loads=4 arithmetic=5 branches=1 taken=1 base=0 load_uses=4 stress=0"
    REPEAT(2, mov (MEMORY), %eax; add %eax, %ecx; mov 264(MEMORY), %ebx; add %ebx, %ecx)
    ret

KERNEL load_sizes, "for=loads instructions=6 loads=4 arithmetic=1 branches=1 taken=1 base=0 stress=0"
    REPEAT(1, movzbl 1(MEMORY), %eax; movswl 258(MEMORY), %ebx; mov 516(MEMORY), %ecx; mov 776(MEMORY), DX)
    ret

KERNEL load_operand, "for=instructions,loads,modifies instructions=6 loads=4 arithmetic=5 branches=1 taken=1 base=0 stress=0"
    REPEAT(1, add (MEMORY), %eax; xor 264(MEMORY), %ebx; cmp 528(MEMORY), %ecx; and 792(MEMORY), %edx)
    ret

/* Each crosses a boundary of its own size, but none of 32 bytes. */
KERNEL load_unaligned, "for=loads,unaligned_loads,unaligned_stores,split_loads instructions=6 loads=4 unaligned_loads=4 arithmetic=1 branches=1 taken=1 base=0 stress=0"
    REPEAT(1, movzwl 7(MEMORY), %eax; mov 69(MEMORY), %ebx; mov 134(MEMORY), %ecx; mov 199(MEMORY), DX)
    ret

/* The middle of the memory is a boundary for every line size. */
KERNEL load_split, "for=unaligned_loads,split_loads instructions=6 loads=4 unaligned_loads=4 arithmetic=1 branches=1 taken=1 base=0 split_loads=4 stress=0"
    add $KERNEL_MEMORY_MIN / 2, MEMORY
    REPEAT(2, mov -3(MEMORY), AX; mov -1(MEMORY), %ebx)
    ret

KERNEL store_dense, "for=instructions,stores,loads,unaligned_stores,fp_stores instructions=10 stores=8 arithmetic=1 branches=1 taken=1 base=0 stress=0"
    REPEAT(2, mov DI, (MEMORY); mov DI, 264(MEMORY); mov DI, 528(MEMORY); mov DI, 792(MEMORY))
    ret

KERNEL store_spaced, "for=stores instructions=18 stores=4 arithmetic=13 branches=1 taken=1 base=0 stress=0"
    REPEAT(2, mov PASSES, (MEMORY); SPACE; mov PASSES, 264(MEMORY); SPACE)
    ret

KERNEL store_stalled, "for=stores instructions=10 stores=2 divides=2 arithmetic=5 branches=1 taken=1 base=0 divide_uses=2 address_uses=2 stress=0"
    STALL_YIELDS %esi
    REPEAT(2, STALL; mov PASSES, (AX))
    ret

KERNEL store_sizes, "for=stores instructions=6 stores=4 arithmetic=1 branches=1 taken=1 base=0 stress=0"
    REPEAT(1, mov %al, 1(MEMORY); mov %ax, 258(MEMORY); movl $1, 516(MEMORY); mov AX, 776(MEMORY))
    ret

KERNEL store_unaligned, "for=stores,unaligned_stores,unaligned_loads,split_stores instructions=6 stores=4 unaligned_stores=4 arithmetic=1 branches=1 taken=1 base=0 stress=0"
    REPEAT(1, mov %ax, 7(MEMORY); mov %eax, 69(MEMORY); mov %eax, 134(MEMORY); mov AX, 199(MEMORY))
    ret

KERNEL store_split, "for=unaligned_stores,split_stores instructions=6 stores=4 unaligned_stores=4 arithmetic=1 branches=1 taken=1 base=0 split_stores=4 stress=0"
    add $KERNEL_MEMORY_MIN / 2, MEMORY
    REPEAT(2, mov AX, -3(MEMORY); mov %eax, -1(MEMORY))
    ret

KERNEL modify, "for=instructions,loads,stores,modifies,atomics instructions=6 loads=4 stores=4 modifies=4 arithmetic=5 branches=1 taken=1 base=0 stress=0"
    REPEAT(1, add PASSES, (MEMORY); xor PASSES, 264(MEMORY); incl 528(MEMORY); notl 792(MEMORY))
    ret

KERNEL stack, "for=instructions,loads,stores,pushes,pops instructions=10 loads=4 stores=4 pushes=4 pops=4 arithmetic=1 branches=1 taken=1 base=0 stress=0"
    REPEAT(2, push DI; push SI; pop AX; pop BX)
    ret

/* XCHG is locked without the prefix. */
KERNEL locked_dense, "for=instructions,atomics,loads,stores instructions=6 atomics=4 arithmetic=1 branches=1 taken=1 base=0 stress=0"
    REPEAT(1, lock add PASSES, (MEMORY); xchg %ebx, 264(MEMORY); lock xadd %ecx, 528(MEMORY); lock cmpxchg %edx, 792(MEMORY))
    ret

/* Work after a locked instruction may be started, rolled back and done again. It retires once. */
KERNEL locked_spaced, "for=instructions,atomics,branches instructions=14 atomics=2 arithmetic=9 branches=3 taken=1 base=0 stress=0"
    REPEAT(2, lock incl (MEMORY); SPACE; test PASSES, PASSES; jz 99b)
    ret

KERNEL locked_stalled, "for=atomics instructions=10 atomics=2 divides=2 arithmetic=5 branches=1 taken=1 base=0 divide_uses=2 stress=0"
    STALL_YIELDS %esi
    REPEAT(2, STALL; lock incl (AX))
    ret
