/* Integer arithmetic, multiplication and division. */
#include "arch/x86/kernel.h"

KERNEL arithmetic_dense, "for=instructions,arithmetic instructions=34 arithmetic=33 branches=1 taken=1 base=0 stress=0"
    REPEAT(8, lea 1(DI), %eax; lea (DI, SI), %ebx; add PASSES, %ecx; xor PASSES, %edx)
    ret

KERNEL arithmetic_chain, "for=arithmetic instructions=10 arithmetic=9 branches=1 taken=1 base=0 stress=0"
    REPEAT(4, add PASSES, %eax; rol $3, %eax)
    ret

/* What a core may fuse, or drop at rename, still retires. */
KERNEL arithmetic_fusible, "for=instructions instructions=12 arithmetic=9 branches=3 taken=1 base=0 stress=0"
    REPEAT(2, xor %eax, %eax; mov %eax, %ebx; mov %ebx, %ecx; cmp %ecx, PASSES; je 99b)
    ret

KERNEL arithmetic_stalled, "for=instructions,divide_uses instructions=10 arithmetic=7 divides=2 branches=1 taken=1 base=0 divide_uses=2 stress=0"
    STALL_YIELDS %esi
    REPEAT(2, STALL; add %eax, %ebp)
    ret

KERNEL nop_dense, "for=instructions,nops instructions=18 nops=16 arithmetic=1 branches=1 taken=1 base=0 stress=0"
    REPEAT(16, nop)
    ret

KERNEL multiply_dense, "for=multiplies,multiply_uses,divides instructions=10 multiplies=8 arithmetic=1 branches=1 taken=1 base=0 stress=0"
    REPEAT(2, imul $3, PASSES, %eax; imul $5, PASSES, %ebx; imul $7, PASSES, %ecx; imul $9, PASSES, %edx)
    ret

KERNEL multiply_spaced, "for=multiplies instructions=18 multiplies=4 arithmetic=13 branches=1 taken=1 base=0 stress=0"
    REPEAT(2, imul PASSES, %eax; SPACE; imul PASSES, %ebx; SPACE)
    ret

KERNEL multiply_stalled, "for=multiplies instructions=10 multiplies=2 divides=2 arithmetic=5 branches=1 taken=1 base=0 divide_uses=2 stress=0"
    STALL_YIELDS %esi
    REPEAT(2, STALL; imul $3, %eax, %ebp)
    ret

KERNEL divide_dense, "for=divides,divide_uses,multiplies instructions=14 divides=4 arithmetic=9 branches=1 taken=1 base=0 stress=0"
    mov $0x7fffffff, %ebx
    mov $251, %ecx
    REPEAT(4, STALL)
    ret

KERNEL divide_spaced, "for=divides instructions=14 divides=2 arithmetic=11 branches=1 taken=1 base=0 stress=0"
    mov $0x7fffffff, %ebx
    mov $251, %ecx
    REPEAT(2, mov %ebx, %eax; mov $0, %edx; idiv %ecx; SPACE)
    ret

/* The remainder is below the divisor, so the next quotient always fits. */
KERNEL divide_chain, "for=divides,divide_uses instructions=6 divides=4 arithmetic=1 branches=1 taken=1 base=0 divide_uses=3 stress=0"
    mov $0x7fffffff, %eax
    mov $0x9e3779b9, %ecx
    mov $251, %edx
    REPEAT(4, div %ecx)
    ret
