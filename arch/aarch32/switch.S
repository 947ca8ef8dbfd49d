/* The vectors, and the ways to User and Hyp mode and back. */
#include "arch/aarch32/mode.h"

#define HSR_EC_SHIFT 26
#define HSR_EC_HVC   0x12
#define HTPIDR(register) p15, 4, register, c13, c0, 2

/* What an SVC may push while User mode has the stack. */
#define SVC_ROOM 128

#define SAVED_LR 20

.macro function name
    .globl \name
    .type \name, %function
\name:
.endm

    .text
    .balign 32
    .globl switch_vectors
switch_vectors:
    .rept VECTOR_COUNT
    ldr pc, [pc, #4 * VECTOR_COUNT - 8]
    .endr
    .space 4 * VECTOR_COUNT

/* `ahead` is how far the link register lies beyond the instruction to go back to. */
.macro TRAP handler, vector, ahead
    push {r0-r3, r12, lr}
    mrs r0, spsr
    sub r1, lr, #\ahead
    push {r0, r1}
    mov r0, sp
    mov r1, #\vector
    bl \handler
    pop {r0, r1}
    msr spsr_cxsf, r0
    str r1, [sp, #SAVED_LR]
    ldm sp!, {r0-r3, r12, pc}^
.endm

undefined:
    TRAP trap_in_pl1, VECTOR_UNDEFINED, 4
prefetch_abort:
    TRAP trap_in_pl1, VECTOR_PREFETCH_ABORT, 4
data_abort:
    TRAP trap_in_pl1, VECTOR_DATA_ABORT, 8
interrupt:
    TRAP trap_interrupt, VECTOR_IRQ, 4

supervisor_call:
    push {r0}
    adr r0, left_usr
    cmp r0, lr
    pop {r0}
    beq left_usr
    TRAP trap_in_pl1, VECTOR_SVC, 4

function switch_to_usr
    push {r4, lr}
    mrs r4, cpsr
    sub r12, sp, #SVC_ROOM
    cps #PSR_SYS
    mov sp, r12
    adr lr, 1f
    cps #PSR_SVC
    bic r12, r4, #PSR_M & ~PSR_USR
    msr spsr_cxsf, r12
    movs pc, r3
1:  svc #0
left_usr:
    msr cpsr_c, r4
    pop {r4, pc}

function switch_to_hyp
    hvc #0
    bx lr

/* HTPIDR holds the top of Hyp mode's stack, which is empty whenever a lower mode runs. */
    .balign 32
    .globl switch_hyp_vectors
switch_hyp_vectors:
    b .
    b hyp_undefined
    b hyp_undefined /* an HVC or an SVC, made in Hyp mode */
    b hyp_prefetch_abort
    b hyp_data_abort
    mrc HTPIDR(sp)
    b hyp_entry /* IRQ and FIQ, whose places these are, stay masked in Hyp mode */
    b .

.macro HYP_TRAP vector
    push {r0-r3, r12, lr}
    mov r3, #\vector
    b hyp_trap
.endm

hyp_undefined:
    HYP_TRAP VECTOR_UNDEFINED
hyp_prefetch_abort:
    HYP_TRAP VECTOR_PREFETCH_ABORT
hyp_data_abort:
    HYP_TRAP VECTOR_DATA_ABORT

hyp_entry:
    push {r0-r3, r12, lr}
    mrc p15, 4, r12, c5, c2, 0 /* HSR */
    lsr r12, r12, #HSR_EC_SHIFT
    cmp r12, #HSR_EC_HVC
    movne r3, #VECTOR_HYP_TRAP
    bne hyp_trap
    mrs r12, spsr
    mrs lr, elr_hyp
    push {r12, lr}
    blx r3
    b hyp_return

hyp_trap:
    mrs r0, spsr
    mrs r1, elr_hyp
    push {r0, r1}
    mov r0, sp
    mov r1, r3
    bl trap_in_hyp
hyp_return:
    pop {r0, r1}
    msr spsr_cxsf, r0
    msr elr_hyp, r1
    pop {r0-r3, r12, lr}
    eret

    .data
    .balign 4
    .globl switch_handlers
switch_handlers:
    .4byte undefined, undefined, supervisor_call, prefetch_abort
    .4byte data_abort, undefined, interrupt, interrupt
