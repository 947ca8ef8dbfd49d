/* Data and code that lie inside and beyond each cache level. a2 points to the ring's cursor. */
#include "arch/riscv/kernel.h"

.macro RING_PASS
    LOAD_X t1, 0(a2)
    PASS
.endm

.macro NEXT_RING_PASS
    NEXT_PASS
    STORE_X t1, 0(a2)
.endm

/* Laying a ring leaves dirty lines behind, so even reading a large one may write some back. */
.macro READ name, for, prepare, stress
KERNEL \name, "for=\for instructions=6 loads=4 arithmetic=1 branches=1 taken=1 base=0 load_uses=3 address_uses=3 \stress", prepare=\prepare
    RING_PASS
    TIMES 4, LOAD_X t1, 0(t1)
    NEXT_RING_PASS
    ret
.endm

READ read_inside_l1, "l1d_misses", chase_inside_l1d, "stress=0"
READ read_beyond_l1, "l1d_misses", chase_lasting_beyond_l1d, "l1d_misses=4 l2_misses=? last_level_misses=? l1d_writebacks=? l2_writebacks=? dtlb_misses=? stress=0"
READ read_inside_l2, "l2_misses,last_level_misses", chase_inside_l2, "l1d_misses=4 l1d_writebacks=? l2_writebacks=? dtlb_misses=? stress=0"
READ read_beyond_l2, "l2_misses", chase_beyond_l2, "l1d_misses=4 l2_misses=4 last_level_misses=? l1d_writebacks=? l2_writebacks=? dtlb_misses=? stress=0"
READ read_beyond_last, "last_level_misses", chase_beyond_last, "l1d_misses=4 l2_misses=4 last_level_misses=4 l1d_writebacks=? l2_writebacks=? dtlb_misses=? stress=0"

/* The load comes first, so that the line is brought in even where a store would not do that. */
.macro DIRTY name, for, prepare, stress
KERNEL \name, "for=\for instructions=8 loads=2 stores=2 arithmetic=3 branches=1 taken=1 base=0 address_uses=1 \stress", prepare=\prepare
    RING_PASS
    .rept 2
    LOAD_X t2, 0(t1)
    STORE_X a0, XLEN_BYTES(t1)
    mv t1, t2
    .endr
    NEXT_RING_PASS
    ret
.endm

DIRTY dirty_inside_l1, "l1d_writebacks,l2_writebacks", chase_inside_l1d, "stress=0"
DIRTY dirty_beyond_l1, "l1d_writebacks", chase_beyond_l1d, "l1d_misses=2 l1d_writebacks=2 l2_misses=? last_level_misses=? l2_writebacks=? dtlb_misses=? dtlb_store_misses=? stress=0"
DIRTY dirty_beyond_l2, "l2_writebacks", chase_beyond_l2, "l1d_misses=2 l1d_writebacks=2 l2_misses=2 l2_writebacks=2 last_level_misses=? dtlb_misses=? dtlb_store_misses=? stress=0"

/* Each line of the ring is a function that leaves the next one's address in t1: see code.c. */
.macro FETCH name, for, prepare, stress
KERNEL \name, "for=\for instructions=10 auipcs=2 indirect_jumps=4 calls=2 returns=2 arithmetic=3 branches=1 taken=1 base=0 random_targets=? jump_uses=? \stress", (KERNEL_NEEDS_FENCE_I|KERNEL_NEEDS_CODE_IN_RAM), prepare=\prepare
    mv a3, ra
    RING_PASS
    TIMES 2, jalr t1
    NEXT_RING_PASS
    mv ra, a3
    ret
.endm

FETCH fetch_inside_l1, "l1i_misses,l1i_hits", kernel_prepare_code_inside_l1, "l1i_hits=2 stress=0"
FETCH fetch_beyond_l1, "l1i_misses", kernel_prepare_code_beyond_l1, "l1i_misses=2 l2_misses=? last_level_misses=? itlb_misses=? stress=0"
FETCH fetch_beyond_l2, "l2_misses", kernel_prepare_code_beyond_l2, "l1i_misses=2 l2_misses=2 last_level_misses=? l2_writebacks=? itlb_misses=? stress=0"
