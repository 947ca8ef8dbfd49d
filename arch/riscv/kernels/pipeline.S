/*
 * For the events that count stalls and bubbles on RTL: each thing that delays an in-order pipeline,
 * beside each kind of instruction that may be in another stage just then.
 *
 * The kernels that give `split_targets` let no delay hide behind another, so the penalties in a
 * manual's table of cycles add up. They all need M-mode, and a small image has no room for them.
 */
#if !defined(IMAGE_IS_SMALL) && !ARCH_RISCV_SUPERVISOR

#include "arch/riscv/kernels/forms.h"
#include "arch/riscv/kernels/prepare.h"

#define NEEDS (KERNEL_NEEDS_PRIVILEGE | KERNEL_NEEDS_MULTIPLY | KERNEL_NEEDS_COMPRESSED)

/* One pass is as long as many of another kernel's. */
#define LONGEST 3

/* Where the targets of jumps are kept in the memory. The slots leave room for unaligned ones. */
#define TARGETS     128
#define TARGET_SLOT 16

/*
 * The neighbours, which a kernel names as NEIGHBOURS. All six make instructions=9 loads=3 stores=1
 * unaligned_loads=1 arithmetic=4 compressed=2 system_accesses=1 csr_writes=1 load_uses=1.
 */
#define NEIGHBOURS TWO_SHORT, PLAIN_LOAD, PLAIN_STORE, CSR_WRITE, SPLIT_LOAD, USED_LOAD

/* Two, so that what follows stays aligned. */
.macro TWO_SHORT
    TIMES 2, SHORT c.li a5, 1
.endm
.macro PLAIN_LOAD
    lw t1, 0(a1)
.endm
.macro PLAIN_STORE
    sw a1, 64(a1)
.endm
.macro CSR_WRITE
    csrs CSR_XSCRATCH, a3 /* a3 is zero, but any source other than x0 makes it a write */
.endm
/* It takes two cycles, which would hide the delay of a jump straight behind it. */
.macro SPLIT_LOAD
    lw t1, 6(a1)
    FILL 1
.endm
.macro USED_LOAD
    lw t1, 0(a1)
    mv t2, t1
.endm

/* Runs `delay` straight after each neighbour, and again with one instruction between. */
.macro AFTER_EACH delay:vararg
    .irp gap, 0, 1
    .irp neighbour, NEIGHBOURS
    \neighbour
    FILL \gap
    \delay
    .endr
    .endr
.endm

/* instructions=3 compressed=2 arithmetic=2 split_targets=1, and the jump or the branch. */
.macro LEAP_TO_SPLIT instruction:vararg
    SHORT \instruction 92f
    TIMES 2, SHORT c.nop
92: FILL 1
    SHORT c.li a5, 1
.endm

.macro LOAD_AND_USE address
    lw t0, \address
    mv t2, t0
.endm

.macro SHORT_LOAD_AND_USE
    SHORT c.lw a4, 0(a1)
    SHORT c.mv t2, a4
.endm

KERNEL bubbles, "for=rtl,split_targets,load_uses instructions=374 loads=84 unaligned_loads=28 stores=16 arithmetic=197 compressed=104 system_accesses=16 csr_writes=16 branches=25 taken=25 jumps=24 multiplies=12 high_multiplies=12 base=0 load_uses=52 jump_uses=0 split_targets=24 loaded_jumps=0", (NEEDS|KERNEL_NEEDS_UNALIGNED|KERNEL_NEEDS_PLANNING), 0, 0, LONGEST
    li a3, 0
    PASS
    AFTER_EACH LEAP bnez a1,
    AFTER_EACH LEAP j
    AFTER_EACH LEAP_TO_SPLIT c.bnez a1,
    AFTER_EACH LEAP_TO_SPLIT c.j
    AFTER_EACH LOAD_AND_USE 0(a1)
    AFTER_EACH LOAD_AND_USE 6(a1)
    AFTER_EACH SHORT_LOAD_AND_USE
    AFTER_EACH mulh t2, a1, a1
    END_KERNEL

/* instructions=2 auipcs=1 indirect_jumps=1 jump_uses=1 */
.macro COMPUTED_JUMP
    auipc a4, 0
    jalr zero, 16(a4)
    TIMES 2, nop
.endm

/* instructions=3 auipcs=1 arithmetic=1 indirect_jumps=1 compressed=2 jump_uses=1 */
.macro SHORT_COMPUTED_JUMP
    auipc a4, 0
    SHORT c.addi a4, 16
    SHORT c.jr a4
    TIMES 2, nop
.endm

/* instructions=2 loads=1 indirect_jumps=1 load_uses=1 jump_uses=1 loaded_jumps=1 */
.macro LOADED_JUMP name, misalignment
    LOAD_X a4, .Lslot + \misalignment(a1)
    jr a4
    TIMES 2, nop
.Ltarget_\name\misalignment:
    .set .Lslot, .Lslot + TARGET_SLOT
.endm

.macro STORE_TARGET name, misalignment
    lla t0, .Ltarget_\name\misalignment
    STORE_X t0, .Lslot + \misalignment(a1)
    .set .Lslot, .Lslot + TARGET_SLOT
.endm

/* Each neighbour, and then a jump whose target is loaded. With `setting_up`, only `action`. */
.macro LOADED_JUMPS action, setting_up
    .set .Lslot, TARGETS
    .irp misalignment, 0, 2
    .irp neighbour, NEIGHBOURS
    .ifb \setting_up
    \neighbour
    .endif
    \action \neighbour, \misalignment
    .endr
    .endr
.endm

KERNEL jump_bubbles, "for=rtl,split_targets,jump_uses,loaded_jumps instructions=152 loads=30 unaligned_loads=12 stores=6 arithmetic=49 auipcs=24 compressed=36 system_accesses=6 csr_writes=6 indirect_jumps=36 branches=1 taken=1 base=0 load_uses=18 jump_uses=36 split_targets=0 loaded_jumps=12", (NEEDS|KERNEL_NEEDS_UNALIGNED|KERNEL_NEEDS_PLANNING), 0, 0, LONGEST
    li a3, 0
    LOADED_JUMPS STORE_TARGET, yes
    PASS
    AFTER_EACH COMPUTED_JUMP
    AFTER_EACH SHORT_COMPUTED_JUMP
    LOADED_JUMPS LOADED_JUMP
    END_KERNEL

/* a2 is the distance to slow memory, and becomes the address of the kernel's memory there. */
.macro SET_UP_SLOW
    li a3, 0
    add a2, a2, a1
.endm

KERNEL slow_bubbles, "for=rtl,split_targets,access_waits,load_uses instructions=52 loads=13 unaligned_loads=2 stores=8 arithmetic=22 compressed=6 system_accesses=2 csr_writes=2 branches=7 taken=7 access_waits=26 base=0 load_uses=8 jump_uses=0 split_targets=0 loaded_jumps=0", (NEEDS|KERNEL_NEEDS_UNALIGNED), 0, kernel_prepare_slow_memory, LONGEST
    SET_UP_SLOW
    PASS
    .irp neighbour, NEIGHBOURS
    \neighbour
    LOAD_AND_USE 0(a2)
    \neighbour
    sw a1, 64(a2)
    FILL 1
    LEAP bnez a1,
    .endr
    SHORT c.lw a4, 0(a2)
    SHORT c.li a5, 1
    END_KERNEL

/*
 * Runs `follower` while a slow load waits, as the first and the second instruction after it, and
 * the same with a store. Four copies, with instructions=10 loads=2 stores=2 arithmetic=6
 * access_waits=8 around them.
 */
.macro WHILE_WAITING follower:vararg
    .irp gap, 0, 1
    lw t1, 0(a2)
    FILL \gap
    \follower
    FILL 1
    sw a1, 64(a2)
    FILL \gap
    \follower
    FILL 1
    .endr
.endm

.macro SLOW_LOAD_AND_USE
    lw t0, 4(a2)
    mv a5, t0
.endm

/* The CSR instruction stays in its stage for longer than the jump's hazard lasts. */
.macro JUMP_BY_CSR
    auipc a4, 0
    addi a4, a4, 28
    csrw CSR_XSCRATCH, a4
    lw t1, 0(a2)
    csrrw a5, CSR_XSCRATCH, t2
    jr a5
    nop
.endm

KERNEL slow_pairs, "for=rtl,instructions,compressed,loads,stores,branches,taken,jumps,multiplies,jump_uses instructions=160 loads=29 stores=24 arithmetic=74 auipcs=5 compressed=8 system_accesses=6 csr_writes=6 branches=9 taken=5 jumps=4 indirect_jumps=5 multiplies=4 high_multiplies=4 access_waits=106 base=0 load_uses=4 jump_uses=5 loaded_jumps=0", NEEDS, 0, kernel_prepare_slow_memory, LONGEST
    SET_UP_SLOW
    csrrci a6, CSR_XSTATUS, XSTATUS_IE /* a handler may rely on the CSR that JUMP_BY_CSR borrows */
    csrr t2, CSR_XSCRATCH
    PASS
    WHILE_WAITING TWO_SHORT
    WHILE_WAITING lw t0, 4(a2)
    WHILE_WAITING sw a1, 68(a2)
    WHILE_WAITING CSR_WRITE
    WHILE_WAITING LEAP bnez a1,
    WHILE_WAITING NOT_TAKEN
    WHILE_WAITING LEAP j
    WHILE_WAITING COMPUTED_JUMP
    WHILE_WAITING mulh a5, a1, a1
    WHILE_WAITING SLOW_LOAD_AND_USE
    JUMP_BY_CSR
    NEXT_PASS
91: csrw CSR_XSTATUS, a6
    ret

/* A core may take these for hazards or not, but whatever stands between must make no difference. */
KERNEL slow_late_uses, "for=rtl,late_load_uses instructions=14 loads=4 arithmetic=7 system_accesses=2 csr_writes=2 branches=1 taken=1 access_waits=8 late_load_uses=4 base=0 load_uses=0 jump_uses=0", (NEEDS|KERNEL_NEEDS_PLANNING), 0, kernel_prepare_slow_memory
    SET_UP_SLOW
    PASS
    .rept 2
    lw t0, 0(a2)
    FILL 1
    mv t2, t0
    lw t1, 0(a2)
    CSR_WRITE
    mv t2, t1
    .endr
    END_KERNEL

/* The loop itself runs from slow memory. Each of its instructions takes one cycle, but the last. */
KERNEL slow_fetches, "for=rtl,slow_instructions instructions=42 arithmetic=33 compressed=16 system_accesses=8 csr_writes=8 branches=1 taken=1 base=0 load_uses=0 jump_uses=0 slow_instructions=42", (NEEDS|KERNEL_NEEDS_PLANNING), 0, kernel_prepare_slow_memory, LONGEST
    li a3, 0
    lla t0, 90f
    add t0, t0, a2
    jr t0
    PASS
    .rept 8
    TWO_SHORT
    FILL 1
    CSR_WRITE
    FILL 1
    .endr
    END_KERNEL

KERNEL fp_bubbles, "for=rtl,fp_uses,fp_conflicts instructions=50 fp_adds=16 arithmetic=29 system_accesses=4 csr_writes=4 branches=1 taken=1 base=0 fp_uses=4 fp_conflicts=4", (NEEDS|KERNEL_NEEDS_FLOAT|KERNEL_NEEDS_PLANNING), 0, 0, LONGEST
    SET_UP_FLOAT
    li a3, 0
    PASS
    .rept 4
    CSR_WRITE
    fadd.s ft0, fa0, fa1
    fadd.s ft1, ft0, fa1
    FILL 3
    fadd.s ft2, fa0, fa1
    fadd.s ft3, fa0, fa1
    FILL 4
    .endr
    END_KERNEL

/* The timer's interrupt is pending, and enabled only so far that WFI goes on at once. */
KERNEL wfi_awake, "for=rtl,waits instructions=8 waits=2 arithmetic=5 branches=1 taken=1 system_accesses=0..2 nops=0..2 base=0 split_targets=0", (KERNEL_NEEDS_PRIVILEGE|KERNEL_NEEDS_TIMER|KERNEL_NEEDS_PLANNING), 0, kernel_prepare_pending_timer
    csrrci a3, CSR_XSTATUS, XSTATUS_IE
    li a4, MIP_MTIP
    csrrw a4, CSR_XIE, a4
    PASS
    .rept 2
    wfi
    FILL 2
    .endr
    NEXT_PASS
    csrw CSR_XIE, a4
    csrw CSR_XSTATUS, a3
    ret

#endif
