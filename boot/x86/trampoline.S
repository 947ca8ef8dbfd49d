/* From real mode straight to the boot core's segments and page tables. It runs as a copy. */
#include "arch/x86/tables.h"
#include "boot/x86/trampoline.h"

#define IA32_EFER 0xc0000080
#define EFER_LME  0x100

#define AT(label) (label - trampoline_start + TRAMPOLINE_PAGE)

    .section .rodata.trampoline, "a"
    .globl trampoline_start, trampoline_end
    .code16
trampoline_start:
    cli
    xor %ax, %ax
    mov %ax, %ds
    lgdtl AT(segments)
    mov AT(stack), %esp
    mov AT(function), %ebx
    mov AT(first_cr4), %eax
    mov %eax, %cr4
    mov AT(first_cr3), %eax
    mov %eax, %cr3
#ifdef __x86_64__
    mov $IA32_EFER, %ecx
    rdmsr
    or $EFER_LME, %eax
    wrmsr
#endif
    mov AT(first_cr0), %eax
    mov %eax, %cr0
    ljmpl $SEGMENT_RING_0, $AT(paged)

    /* Each of these means the same in long mode, where the first two clear the high halves. */
    .code32
paged:
    mov %esp, %esp
    mov %ebx, %ebx
    mov $SEGMENT_RING_0 + SEGMENT_SIZE, %eax
    mov %eax, %ss
    mov %eax, %ds
    mov %eax, %es
    call *%ebx

segments:
    .skip 6
first_cr0:
    .skip 4
first_cr3:
    .skip 4
first_cr4:
    .skip 4
stack:
    .skip 4
function:
    .skip 4
trampoline_end:
