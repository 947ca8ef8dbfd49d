/*
 * Kernels that call the firmware once a pass. What it executes is unknown, so the signatures
 * name no base quantity. The argument is the hart's own id.
 */
#include "arch/riscv/csr.h"
#include "arch/riscv/kernel.h"
#include "arch/riscv/sbi-kernels/prepare.h"
#include "arch/riscv/sbi.h"


/*
 * A call returns in a0 and a1, so the passes move to t0, the memory to t1 and the hart to t2. Each
 * call is the quiet twin of the others, so that no two of their events can pass for each other.
 */
.macro CALLING_KERNEL name, signature, prepare, extension, function
    KERNEL \name, "for=set_timers,self_ipis,self_fences,self_fence_i,self_sfence_vma,self_sfence_vma_asid,self_hfence_gvma,self_hfence_gvma_vmid,self_hfence_vvma,self_hfence_vvma_asid \signature firmware=0", needs=(KERNEL_NEEDS_PRIVILEGE|KERNEL_NEEDS_FIRMWARE), prepare=\prepare
    mv t0, a0
    mv t1, a1
    mv t2, a2
    li a7, \extension
    li a6, \function
    PASS
.endm

.macro END_CALLING_KERNEL
    addi t0, t0, -1
    bnez t0, 90b
    ret
.endm

/* A call that is no event. */
CALLING_KERNEL sbi_version, "", 0, SBI_BASE, SBI_BASE_GET_SPEC_VERSION
    ecall
    END_CALLING_KERNEL

/* The time never comes. */
CALLING_KERNEL sbi_set_timer, "set_timers=1", sbi_prepare_set_timer, SBI_TIME, SBI_TIME_SET_TIMER
    li a0, -1
    ecall
    END_CALLING_KERNEL

/* Each IPI has arrived before the next is sent, so that no two merge. */
CALLING_KERNEL sbi_ipi, "self_ipis=1", sbi_prepare_ipi, SBI_IPI, SBI_IPI_SEND_IPI
    li a0, 1
    mv a1, t2
    ecall
    li t3, IPI_POLL_LIMIT
1:  csrrci t4, CSR_SIP, MIP_SSIP
    andi t4, t4, MIP_SSIP
    bnez t4, 2f
    addi t3, t3, -1
    bnez t3, 1b
2:  END_CALLING_KERNEL

/* Fences one page of address space 0, on this hart alone. */
.macro FENCE_KERNEL kind, function
    CALLING_KERNEL sbi_\kind, "self_\kind=1 self_fences=1", sbi_prepare_\kind, SBI_RFENCE, \function
    li a0, 1
    mv a1, t2
    mv a2, t1
    li a3, KERNEL_MEMORY_MIN
    li a4, 0
    ecall
    END_CALLING_KERNEL
.endm

FENCE_KERNEL fence_i, SBI_RFENCE_FENCE_I
FENCE_KERNEL sfence_vma, SBI_RFENCE_SFENCE_VMA
FENCE_KERNEL sfence_vma_asid, SBI_RFENCE_SFENCE_VMA_ASID
FENCE_KERNEL hfence_gvma, SBI_RFENCE_HFENCE_GVMA
FENCE_KERNEL hfence_gvma_vmid, SBI_RFENCE_HFENCE_GVMA_VMID
FENCE_KERNEL hfence_vvma, SBI_RFENCE_HFENCE_VVMA
FENCE_KERNEL hfence_vvma_asid, SBI_RFENCE_HFENCE_VVMA_ASID
