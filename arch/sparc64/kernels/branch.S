/* Branches, jumps, calls and returns. Each has a delay slot, which runs unless it is annulled. */
#include "arch/sparc64/kernel.h"

KERNEL branch_taken, "for=instructions,branches,taken instructions=10 arithmetic=5 branches=5 taken=5 base=0 stress=0"
    LOOP
    .rept 4
    LEAP "brnz %o1,"
    .endr
    END_KERNEL

KERNEL branch_not_taken, "for=instructions,branches,taken instructions=10 arithmetic=5 branches=5 taken=1 base=0 stress=0"
    LOOP
    TIMES 4, "NOT_TAKEN"
    END_KERNEL

KERNEL branch_on_codes, "for=branches,taken instructions=9 arithmetic=5 branches=4 taken=3 base=0 stress=0"
    LOOP
    cmp %g0, %g0
    LEAP "be %xcc,"
    LEAP "bge %icc,"
    bne,pn %xcc, 91f
     FILL
    END_KERNEL

KERNEL branch_spaced, "for=branches,taken instructions=14 arithmetic=11 branches=3 taken=3 base=0 stress=0"
    LOOP
    .rept 2
    FILL 4
    LEAP "brnz %o1,"
    .endr
    END_KERNEL

KERNEL branch_stalled, "for=branches,taken instructions=7 divides=1 arithmetic=3 branches=3 taken=2 base=0 divide_uses=1 stress=0"
    SET_UP_STALL
    LOOP
    STALL
    LEAP "brnz %o5,"
    NOT_TAKEN
    END_KERNEL

/* An annulled load is no load. */
KERNEL annul, "for=instructions,annulled,loads instructions=5 annulled=3 arithmetic=1 branches=4 taken=1 base=0 stress=0"
    LOOP
    .rept 3
    brz,a,pn %o1, 91f
     ldx [%o1], %o3
    .endr
    END_KERNEL

KERNEL jump, "for=instructions,jumps instructions=10 jumps=4 arithmetic=5 branches=1 taken=1 base=0 stress=0"
    LOOP
    .rept 4
    LEAP "ba %xcc,"
    .endr
    END_KERNEL

KERNEL jump_indirect, "for=instructions,indirect_jumps instructions=8 indirect_jumps=3 arithmetic=4 branches=1 taken=1 base=0 stress=0"
1:  rd %pc, %o3
    LOOP
    .rept 3
    jmp %o3 + (2f - 1b)
     FILL
    TIMES 2, "nop"
2:
    .endr
    END_KERNEL

KERNEL call_return, "for=instructions,jumps,indirect_jumps,calls,returns instructions=10 jumps=2 calls=2 direct_calls=2 indirect_jumps=2 returns=2 arithmetic=5 branches=1 taken=1 base=0 stress=0"
    mov %o7, %o5
    LOOP
    .rept 2
    call 1f
     FILL
    .endr
    AGAIN
    mov %o5, %o7
    retl
     nop
1:  retl
     FILL
