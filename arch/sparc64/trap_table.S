/*
 * The trap table. Its first half serves traps at TL 0, and has the handlers that kernels' signatures
 * count. Every other trap goes to trap_handle().
 */
#include "arch/sparc64/hypervisor.h"
#include "arch/sparc64/mmu.h"
#include "arch/sparc64/registers.h"

#define SLOT_SIZE   32
#define SLOTS       1024
#define WINDOW_SLOT 4 /* a window or MMU trap has four slots */
#define WINDOW_KINDS 8

#define SAVED       (STACK_BIAS + FRAME_MIN)
#define ENTRY_FRAME (FRAME_MIN + 64)

/* Sends every trap that has no handler yet to trap_entry, up to this type. */
.macro UP_TO type
    .rept (\type) - (. - trap_table) / SLOT_SIZE
    ba,a,pt %xcc, trap_entry
    .skip SLOT_SIZE - 4
    .endr
.endm

.macro CLOSE slots=1
    .skip -(. - trap_table) & (\slots * SLOT_SIZE - 1)
.endm

.macro REFILL type, data_in, which
    UP_TO \type
    rd %asi, %g1
    cmp %g1, MMU_REFILL_DIRECTLY
    bne,pn %xcc, 1f
     cmp %g1, MMU_REFILL_BY_HYPERVISOR
    stxa %l1, [%g0] \data_in
    retry
1:  bne,pn %xcc, trap_entry
     nop
    mov %l0, %o0
    mov 0, %o1
    mov %l1, %o2
    mov \which, %o3
    ta HV_MMU_MAP_ADDR_TRAP
    brnz,pn %o0, trap_entry
     nop
    retry
    CLOSE WINDOW_SLOT
.endm

/* The same handler for each value of WSTATE, which the firmware may have chosen. */
.macro WINDOW type, move, finish
    UP_TO \type
    .rept WINDOW_KINDS
    .set .Loffset, STACK_BIAS
    .irp register, l0, l1, l2, l3, l4, l5, l6, l7, i0, i1, i2, i3, i4, i5, i6, i7
    \move %\register, .Loffset
    .set .Loffset, .Loffset + 8
    .endr
    \finish
    retry
    CLOSE WINDOW_SLOT
    .endr
.endm

.macro SPILL register, offset
    stx \register, [%sp + \offset]
.endm

.macro FILL register, offset
    ldx [%sp + \offset], \register
.endm

    /* Trap type 0 does not exist, so its slot is the image's first instruction. */
    .section .entry, "ax"
    .globl trap_table
    .hidden trap_table
trap_table:
    ba,a,pt %xcc, boot_entry
    CLOSE

    REFILL TT_FAST_INSTRUCTION_MMU_MISS, ASI_ITLB_DATA_IN, HV_MMU_INSTRUCTION
    REFILL TT_FAST_DATA_MMU_MISS, ASI_DTLB_DATA_IN, HV_MMU_DATA
    WINDOW TT_SPILL_0_NORMAL, SPILL, saved
    WINDOW TT_FILL_0_NORMAL, FILL, restored

    UP_TO TT_TRAP_INSTRUCTION + TRAP_LEAVE_USER_MODE
    rdpr %tstate, %g1
    or %g1, PSTATE_PRIV << TSTATE_PSTATE_SHIFT, %g1
    wrpr %g1, %tstate
    done
    CLOSE

    UP_TO TT_TRAP_INSTRUCTION + TRAP_RETURN_AT_ONCE
    done
    CLOSE

    UP_TO SLOTS

/* A trap brings its own globals, and flat C code keeps the locals and the ins. */
    .type trap_entry, #function
trap_entry:
    sub %sp, ENTRY_FRAME, %sp
    .irp number, 0, 1, 2, 3, 4, 5, 7
    stx %o\number, [%sp + SAVED + 8 * \number]
    .endr
    rd %y, %g1
    call trap_handle
     stx %g1, [%sp + SAVED + 8 * 6]
    ldx [%sp + SAVED + 8 * 6], %g1
    wr %g1, %y
    .irp number, 0, 1, 2, 3, 4, 5, 7
    ldx [%sp + SAVED + 8 * \number], %o\number
    .endr
    add %sp, ENTRY_FRAME, %sp
    retry
    .size trap_entry, . - trap_entry
