/* The kernels that every event meets. */
#include "arch/x86/kernel.h"

KERNEL alu, "for=all instructions=10 arithmetic=9 branches=1 taken=1 base=0 stress=0"
    REPEAT(2, add $1, %eax; xor PASSES, %ebx; sub $3, %ecx; or PASSES, %edx)
    ret

KERNEL mixed, "for=all instructions=14 loads=3 stores=2 arithmetic=5 branches=3 taken=2 jumps=1 base=0 stress=0"
    LOOP
    mov (MEMORY), %eax
    mov 8(MEMORY), %ebx
    test PASSES, PASSES
    jz 1f
    mov 16(MEMORY), %ecx
    not %edx
1:  mov PASSES, 32(MEMORY)
    jnz 2f
    ud2
2:  add $1, %ebp
    mov PASSES, 40(MEMORY)
    jmp 3f
    ud2
3:  add $1, %edx
    AGAIN
    ret

/* Each multiplication waits for the one before: few instructions a cycle, and no memory. */
KERNEL decoy, "for=all instructions=34 multiplies=32 arithmetic=1 branches=1 taken=1 base=0 multiply_uses=31 stress=0"
    mov $0x9e3779b9, %eax
    mov %eax, %ebx
    REPEAT(32, imul %ebx, %eax)
    ret
