/* Traps, with the handlers in trap_table.S. An instruction that traps is not one of `instructions`. */
#include "arch/sparc64/kernel.h"
#include "arch/sparc64/mmu.h"

KERNEL software_trap, "for=instructions,exceptions,software_traps instructions=5 exceptions=3 software_traps=3 exception_returns=3 arithmetic=1 branches=1 taken=1 base=0 stress=0", KERNEL_NEEDS_PRIVILEGE
    LOOP
    .rept 3
    ta TRAP_RETURN_AT_ONCE
    .endr
    END_KERNEL

KERNEL trap_not_taken, "for=software_traps,untaken_traps instructions=6 untaken_traps=4 arithmetic=1 branches=1 taken=1 base=0 stress=0"
    cmp %g0, %g0
    LOOP
    .rept 4
    tne %xcc, TRAP_RETURN_AT_ONCE
    .endr
    END_KERNEL

/* FLUSHW spills both windows below the last, and each RESTORE fills one. */
KERNEL spill_fill, "for=exceptions,spills,fills instructions=79 loads=32 stores=32 window_moves=9 exceptions=4 spills=2 fills=2 exception_returns=4 arithmetic=1 branches=1 taken=1 base=0 stress=0", KERNEL_NEEDS_PRIVILEGE
    LOOP
    save %sp, -FRAME_MIN, %sp
    save %sp, -FRAME_MIN, %sp
    flushw
    TIMES 2, "restore"
    END_KERNEL

/* Spills with no fills, so that the two cannot pass for each other. The stack does not grow. */
KERNEL spill, "for=spills,fills instructions=22 stores=16 window_moves=3 exceptions=1 spills=1 exception_returns=1 arithmetic=1 branches=1 taken=1 base=0 stress=0", KERNEL_NEEDS_PRIVILEGE
    save %sp, -FRAME_MIN, %sp
    flushw
    mov %i0, %g4
    mov %fp, %g5
    mov %i7, %g1
    LOOP passes=%g4
    save %sp, 0, %sp
    flushw
    AGAIN passes=%g4

    /* The caller's window is filled from its own frame, but must get its outs back from here. */
    mov %g5, %fp
    mov %g1, %i7
    restore
    retl
     nop

/*
 * Each pass touches a page that nothing has used before, so it must miss. %o2 points to the first
 * such page and the entry that maps it: see pages.c.
 */
.macro MISS name, signature, needs, refill, touch
KERNEL \name, "\signature", KERNEL_NEEDS_PRIVILEGE | \needs, prepare=pages_fresh
    save %sp, -FRAME_MIN, %sp
    ldx [%i2], %l0
    ldx [%i2 + 8], %l1
    ldx [%i2 + 16], %l2
    set MMU_SMALL_PAGE, %l3
    wr %g0, \refill, %asi
    LOOP passes=%i0
    \touch
     FILL
    add %l0, %l3, %l0
    AGAIN passes=%i0
    wr %g0, 0, %asi
    restore
    retl
     nop
.endm

MISS data_tlb_miss, "for=instructions,dtlb_misses,data_miss_traps,exceptions instructions=11 loads=1 mmu_writes=1 system_accesses=1 exceptions=1 data_miss_traps=1 exception_returns=1 arithmetic=5 branches=2 taken=1 base=0 dtlb_misses=1 l1d_misses=? stress=0", KERNEL_NEEDS_OWN_MMU, MMU_REFILL_DIRECTLY, "lduw [%l0 + %l2], %l4"
MISS instruction_tlb_miss, "for=itlb_misses,instruction_miss_traps,exceptions instructions=13 indirect_jumps=2 calls=1 returns=1 mmu_writes=1 system_accesses=1 exceptions=1 instruction_miss_traps=1 exception_returns=1 arithmetic=6 branches=2 taken=1 base=0 itlb_misses=1 l1i_misses=? random_targets=? stress=0", KERNEL_NEEDS_OWN_MMU, MMU_REFILL_DIRECTLY, "call %l0 + %l2"

/* The hypervisor's own work is unknown, so these claim only the miss. */
MISS data_tlb_miss_hypervisor, "for=dtlb_misses instructions=5.. dtlb_misses=1 itlb_misses=0", KERNEL_NEEDS_HYPERVISOR, MMU_REFILL_BY_HYPERVISOR, "lduw [%l0 + %l2], %l4"
MISS instruction_tlb_miss_hypervisor, "for=itlb_misses instructions=7.. itlb_misses=1 dtlb_misses=0", KERNEL_NEEDS_HYPERVISOR, MMU_REFILL_BY_HYPERVISOR, "call %l0 + %l2"

/* What the fresh pages show. */
    .balign 8
    .globl pages_return
    .hidden pages_return
pages_return:
    retl
     FILL
