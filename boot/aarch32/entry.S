/*
 * Linux's 32-bit boot protocol: A32 state in Supervisor or Hyp mode, with the MMU and the data cache
 * off, and r2 may point to a device tree. The image must lie at a multiple of 4 KiB.
 * PSCI starts another core in the same state, at the head of its copy.
 */
#include "arch/aarch32/mode.h"

#define ZIMAGE_MAGIC         0x016f2818
#define ZIMAGE_LITTLE_ENDIAN 0x04030201

#define R_ARM_RELATIVE 23

/* M, A, C, WXN, UWXN, TRE, AFE and TE. HSCTLR has only some of them, and others as RES1. */
#define SCTLR_CLEARED  0x70180007
#define HSCTLR_CLEARED 0x40080007

#define SCTLR_ICACHE 0x1000

#define HCPTR_NO_TRAPS      0x33ff
#define ID_PFR1_GIC         0xf0000000
#define ICC_HSRE_SRE_ENABLE 9

#define TRAP_STACK_SIZE 2048

.macro clear_control opc1, bits
    mrc p15, \opc1, r0, c1, c0, 0
    movw r1, #\bits & 0xffff
    movt r1, #\bits >> 16
    bic r0, r0, r1
    mcr p15, \opc1, r0, c1, c0, 0
    isb
.endm

.macro give_stack mode, top
    address r0, \top
    cps #\mode
    mov sp, r0
.endm

    .section .entry, "ax"
head:
    .rept 8
    mov r0, r0
    .endr
    b start
    .4byte ZIMAGE_MAGIC
    .4byte 0
    .globl image_size
image_size:
    .4byte image_end - . + (. - head) /* `pmuvet pack` adds the plan */
    .4byte ZIMAGE_LITTLE_ENDIAN

start:
    cpsid aif
    mov r4, r2
    mov r5, #0
    mrs r0, cpsr
    and r0, r0, #PSR_M
    cmp r0, #PSR_HYP
    bne supervisor

    /* Nothing traps to Hyp mode but HVC, and the lower modes see the core's own ids. */
    mov r5, #1
    clear_control 4, HSCTLR_CLEARED
    address r0, switch_hyp_vectors
    mcr p15, 4, r0, c12, c0, 0 /* HVBAR */
    address r0, hyp_stack_top
    mcr p15, 4, r0, c13, c0, 2 /* HTPIDR */
    mov r0, #0
    mcr p15, 4, r0, c1, c1, 0 /* HCR */
    mcr p15, 4, r0, c1, c1, 3 /* HSTR */
    movw r0, #HCPTR_NO_TRAPS
    mcr p15, 4, r0, c1, c1, 2 /* HCPTR */
    mrc p15, 0, r0, c0, c0, 0
    mcr p15, 4, r0, c0, c0, 0 /* VPIDR */
    mrc p15, 0, r0, c0, c0, 5
    mcr p15, 4, r0, c0, c0, 5 /* VMPIDR */
    mrc p15, 0, r0, c0, c1, 1
    tst r0, #ID_PFR1_GIC
    movne r0, #ICC_HSRE_SRE_ENABLE
    mcrne p15, 4, r0, c12, c9, 5 /* ICC_HSRE */
    movw r0, #PSR_SVC | PSR_MASKED
    msr spsr_cxsf, r0
    adr r0, supervisor
    msr elr_hyp, r0
    eret

supervisor:
    clear_control 0, SCTLR_CLEARED

    /* Millions of instructions come before the MMU is on, and the boot core waits only so long. */
    mcr p15, 0, r0, c7, c5, 0 /* ICIALLU */
    dsb
    isb
    orr r0, r0, #SCTLR_ICACHE
    mcr p15, 0, r0, c1, c0, 0
    isb

    /* The image is linked at 0. Another core's copy comes relocated for the boot core. */
    adr r0, head
    address r1, relocated_for
    ldr r2, [r1]
    str r0, [r1]
    sub r7, r0, r2
    address r1, image_short_relocations
    address r2, image_short_relocations_end
    b 2f
1:  ldm r1!, {r3, r6}
    cmp r6, #R_ARM_RELATIVE
    ldreq r6, [r0, r3]
    addeq r6, r6, r7
    streq r6, [r0, r3]
2:  cmp r1, r2
    blo 1b

    address r1, image_bss
    address r2, image_bss_end
    mov r0, #0
3:  cmp r1, r2
    strlo r0, [r1], #4
    blo 3b

    give_stack PSR_UND, fault_stack_top
    give_stack PSR_ABT, fault_stack_top
    give_stack PSR_IRQ, interrupt_stack_top
    give_stack PSR_FIQ, interrupt_stack_top
    give_stack PSR_SVC, image_stack_top
    mov r0, r5
    bl mode_set_up
    mov r0, r4
    b boot_main

    .data
    .balign 4
relocated_for:
    .4byte 0

    .bss
    .balign 8
    .space TRAP_STACK_SIZE
fault_stack_top:
    .space TRAP_STACK_SIZE
interrupt_stack_top:
    .space TRAP_STACK_SIZE
hyp_stack_top:
