/* Caches and TLBs. One level's misses stir up the others, so most name only the stress that is sure. */
#include "arch/arm32/kernel.h"

/* The window of mmu.h is Supervisor mode's, and has 1024 pages. */
#define PAGED           (KERNEL_NEEDS_MMU | KERNEL_NEEDS_PRIVILEGE)
#define COLD_PASSES_MAX 500

/* Follows the ring of arch/chase.h for four lines a pass. */
.macro CHASE also
    ldr r3, [argument]
    LOOP
    TIMES 4, "ldr r3, [r3]", "\also"
    AGAIN
    str r3, [argument]
    bx lr
.endm

KERNEL chase_inside_l1d, "for=l1d_misses,l1d_writebacks,load_uses instructions=6 loads=4 arithmetic=1 branches=1 taken=1 base=0 load_uses=3 address_uses=3 stress=0", prepare=chase_inside_l1d
    CHASE

KERNEL chase_beyond_l1d, "for=l1d_misses instructions=6 loads=4 arithmetic=1 branches=1 taken=1 base=0 l1d_misses=4", prepare=chase_beyond_l1d
    CHASE

KERNEL chase_inside_l2, "for=l2_misses instructions=6 loads=4 arithmetic=1 branches=1 taken=1 base=0 l1d_misses=4 l2_misses=0 last_level_misses=0", prepare=chase_inside_l2
    CHASE

KERNEL chase_beyond_last, "for=l2_misses,last_level_misses instructions=6 loads=4 arithmetic=1 branches=1 taken=1 base=0 l1d_misses=4 l2_misses=4 last_level_misses=4", prepare=chase_beyond_last
    CHASE

/* Each line is loaded too, so it is allocated even where a store alone would not do that. */
KERNEL dirty_beyond_l1d, "for=l1d_writebacks instructions=10 loads=4 stores=4 arithmetic=1 branches=1 taken=1 base=0 l1d_misses=4 l1d_writebacks=4", prepare=chase_beyond_l1d
    CHASE "str r0, [r3, #8]"

KERNEL dirty_beyond_last, "for=l2_writebacks,last_level_writebacks instructions=10 loads=4 stores=4 arithmetic=1 branches=1 taken=1 base=0 l1d_misses=4 l2_misses=4 last_level_misses=4 l1d_writebacks=4 l2_writebacks=4 last_level_writebacks=4", prepare=chase_beyond_last
    CHASE "str r0, [r3, #8]"

/* Steps through the pages of a struct walk (prepare.c). */
.macro WALK access
    BEGIN
    ldm argument, {r4, r5}
    mov r3, #0
    BODY 2, "add r3, r3, #4096", "and r3, r3, r5", "\access"
.endm

KERNEL load_few_pages, "for=dtlb_misses instructions=8 loads=2 arithmetic=5 branches=1 taken=1 base=0 dtlb_misses=0 dtlb_store_misses=0 itlb_misses=0", PAGED, prepare=prepare_few_pages
    WALK "ldr r6, [r4, r3]"

KERNEL load_cold_pages, "for=dtlb_misses,dtlb_store_misses instructions=8 loads=2 arithmetic=5 branches=1 taken=1 base=0 dtlb_misses=2 dtlb_store_misses=0", PAGED, prepare=prepare_cold_pages, longest=COLD_PASSES_MAX
    WALK "ldr r6, [r4, r3]"

KERNEL store_cold_pages, "for=dtlb_misses,dtlb_store_misses instructions=8 stores=2 arithmetic=5 branches=1 taken=1 base=0 dtlb_misses=2 dtlb_store_misses=2", PAGED, prepare=prepare_cold_pages, longest=COLD_PASSES_MAX
    WALK "str r0, [r4, r3]"

/* One pass of generated code. prepare.c copies it, and aims the jump at the next copy. */
.section .rodata
.balign 4
.globl code_pass
code_pass:
1:  subs passes, passes, #1
    beq 2f
    b .
2:  adr r3, 1b
    bx r12

.macro ENTER_CODE
    ldr r3, [argument]
    adr r12, 1f
    bx r3
1:  str r3, [argument]
    bx lr
.endm

KERNEL code_inside_l1i, "for=l1i_misses,itlb_misses instructions=3 arithmetic=1 branches=1 jumps=1 base=0 stress=0", prepare=prepare_code_inside_l1i
    ENTER_CODE

KERNEL code_beyond_l1i, "for=l1i_misses instructions=3 arithmetic=1 branches=1 jumps=1 base=0 l1i_misses=1", prepare=prepare_code_beyond_l1i
    ENTER_CODE

KERNEL code_cold_pages, "for=itlb_misses instructions=3 arithmetic=1 branches=1 jumps=1 base=0 itlb_misses=1", PAGED, prepare=prepare_cold_code_pages, longest=COLD_PASSES_MAX
    ENTER_CODE
