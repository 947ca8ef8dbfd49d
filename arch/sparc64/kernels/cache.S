/* Data and code that lie inside and beyond each cache level. %o2 points to the ring's cursor. */
#include "arch/sparc64/kernel.h"

.macro READ name, for, prepare, stress
KERNEL \name, "for=\for instructions=6 loads=4 arithmetic=1 branches=1 taken=1 base=0 load_uses=3 address_uses=3 \stress", prepare=\prepare
    ldx [%o2], %o3
    LOOP
    TIMES 4, "ldx [%o3], %o3"
    AGAIN
    retl
     stx %o3, [%o2]
.endm

READ read_inside_l1, "l1d_misses", chase_inside_l1d, "stress=0"
READ read_beyond_l1, "l1d_misses", chase_beyond_l1d, "l1d_misses=4 l2_misses=? last_level_misses=? l1d_writebacks=? l2_writebacks=? stress=0"
READ read_inside_l2, "l2_misses,last_level_misses", chase_inside_l2, "l1d_misses=4 l1d_writebacks=? l2_writebacks=? stress=0"
READ read_beyond_l2, "l2_misses,last_level_misses", chase_beyond_l2, "l1d_misses=4 l2_misses=4 last_level_misses=4 l1d_writebacks=? l2_writebacks=? stress=0"

/* Each line of the ring is a function that moves %o3 on to the next one: see code.c. */
.macro FETCH name, for, prepare, stress
KERNEL \name, "for=\for instructions=14 indirect_jumps=4 calls=2 returns=2 arithmetic=9 branches=1 taken=1 base=0 random_targets=? jump_uses=? \stress", prepare=\prepare
    mov %o7, %o5
    ldx [%o2], %o3
    LOOP
    .rept 2
    call %o3
     FILL
    .endr
    AGAIN
    mov %o5, %o7
    retl
     stx %o3, [%o2]
.endm

FETCH fetch_inside_l1, "l1i_misses", code_inside_l1, "stress=0"
FETCH fetch_beyond_l1, "l1i_misses,l2i_misses", code_beyond_l1, "l1i_misses=2 l2_misses=? last_level_misses=? stress=0"
FETCH fetch_beyond_l2, "l2i_misses", code_beyond_l2, "l1i_misses=2 l2i_misses=2 l2_misses=? last_level_misses=? l2_writebacks=? stress=0"
