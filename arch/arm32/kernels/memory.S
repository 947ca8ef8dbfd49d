/* Loads and stores that hit in any cache. Neighbours use different lines, so none can merge. */
#include "arch/arm32/kernel.h"

KERNEL load_dense, "for=instructions,loads,stores,unaligned_loads,load_uses instructions=10 loads=8 arithmetic=1 branches=1 taken=1 base=0 stress=0"
    BEGIN
    BODY 2, "ldr r3, [memory]", "ldr r4, [memory, #72]", "ldr r5, [memory, #144]", "ldr r6, [memory, #216]"

KERNEL load_spaced, "for=loads instructions=18 loads=4 arithmetic=13 branches=1 taken=1 base=0 stress=0"
    BEGIN
    BODY 2, "ldr r3, [memory]", SPACE, "ldr r4, [memory, #72]", SPACE

/* The address waits for a multiplication, since not every core can divide. */
KERNEL load_stalled, "for=loads,address_uses instructions=6 loads=2 multiplies=2 arithmetic=1 branches=1 taken=1 base=0 multiply_uses=2 address_uses=2 stress=0"
    BEGIN
    mov r4, #1
    BODY 2, "mul r5, memory, r4", "ldr r6, [r5]"

KERNEL load_used, "for=load_uses instructions=10 loads=4 arithmetic=5 branches=1 taken=1 base=0 load_uses=4 stress=0"
    BEGIN
    BODY 2, "ldr r3, [memory]", "add r4, r4, r3", "ldr r5, [memory, #72]", "add r4, r4, r5"

KERNEL load_sizes, "for=loads instructions=6 loads=4 arithmetic=1 branches=1 taken=1 base=0 stress=0"
    BEGIN
    BODY 1, "ldrb r3, [memory, #1]", "ldrsh r4, [memory, #66]", "ldr r5, [memory, #132]", "ldrd r6, r7, [memory, #192]"

KERNEL load_unaligned, "for=loads,unaligned_loads,unaligned_stores instructions=6 loads=4 unaligned_loads=4 arithmetic=1 branches=1 taken=1 base=0"
    BEGIN
    BODY 1, "ldrh r3, [memory, #1]", "ldr r4, [memory, #66]", "ldr r5, [memory, #129]", "ldr r6, [memory, #195]"

KERNEL store_dense, "for=instructions,stores,loads,unaligned_stores instructions=10 stores=8 arithmetic=1 branches=1 taken=1 base=0 stress=0"
    BEGIN
    BODY 2, "str r0, [memory]", "str r0, [memory, #72]", "str r0, [memory, #144]", "str r0, [memory, #216]"

KERNEL store_spaced, "for=stores instructions=18 stores=4 arithmetic=13 branches=1 taken=1 base=0 stress=0"
    BEGIN
    BODY 2, "str r0, [memory]", SPACE, "str r0, [memory, #72]", SPACE

KERNEL store_stalled, "for=stores instructions=6 stores=2 multiplies=2 arithmetic=1 branches=1 taken=1 base=0 multiply_uses=2 address_uses=2 stress=0"
    BEGIN
    mov r4, #1
    BODY 2, "mul r5, memory, r4", "str r0, [r5]"

KERNEL store_sizes, "for=stores instructions=6 stores=4 arithmetic=1 branches=1 taken=1 base=0 stress=0"
    BEGIN
    BODY 1, "strb r0, [memory, #1]", "strh r0, [memory, #66]", "str r0, [memory, #132]", "strd r0, r1, [memory, #192]"

KERNEL store_unaligned, "for=stores,unaligned_stores,unaligned_loads instructions=6 stores=4 unaligned_stores=4 arithmetic=1 branches=1 taken=1 base=0"
    BEGIN
    BODY 1, "strh r0, [memory, #1]", "str r0, [memory, #66]", "str r0, [memory, #129]", "str r0, [memory, #195]"

/* A store-exclusive may fail for no visible reason. */
KERNEL exclusive_pair, "for=instructions,exclusive_loads,exclusive_stores,failed_exclusive_stores,paired_exclusives instructions=10 exclusive_loads=4 exclusive_stores=4 failed_exclusive_stores=0..4 arithmetic=1 branches=1 taken=1 base=0 paired_exclusives=4"
    BEGIN
    BODY 4, "ldrex r3, [memory]", "strex r4, r0, [memory]"

KERNEL exclusive_load, "for=exclusive_loads,exclusive_stores instructions=6 exclusive_loads=4 arithmetic=1 branches=1 taken=1 base=0 paired_exclusives=0"
    LOOP
    TIMES 4, "ldrex r3, [memory]"
    AGAIN
    clrex
    bx lr

KERNEL exclusive_fail, "for=exclusive_loads,exclusive_stores,failed_exclusive_stores,paired_exclusives instructions=6 exclusive_stores=4 failed_exclusive_stores=4 arithmetic=1 branches=1 taken=1 base=0 paired_exclusives=0"
    BEGIN
    clrex
    BODY 4, "strex r3, r0, [memory]"

KERNEL barrier_isb, "for=instructions,instruction_barriers,barriers instructions=6 instruction_barriers=4 arithmetic=1 branches=1 taken=1 base=0"
    BEGIN
    BODY 4, "isb"

/* A core may merge barriers that have no access between them. */
KERNEL barrier_dmb, "for=barriers,memory_barriers instructions=10 barriers=4 memory_barriers=4 loads=2 stores=2 arithmetic=1 branches=1 taken=1 base=0"
    BEGIN
    BODY 2, "str r0, [memory]", "dmb", "ldr r3, [memory, #72]", "dmb"

KERNEL barrier_dsb, "for=instructions,barriers,memory_barriers,instruction_barriers instructions=10 barriers=4 loads=2 stores=2 arithmetic=1 branches=1 taken=1 base=0"
    BEGIN
    BODY 2, "str r0, [memory]", "dsb", "ldr r3, [memory, #72]", "dsb"
