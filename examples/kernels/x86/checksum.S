/* A kernel of your own. Build it in with: make KERNELS=examples/kernels */
#include "arch/x86/kernel.h"

/* A pass adds up four words and stores the sum. AGAIN is one subtraction and one taken branch. */
KERNEL checksum, "for=instructions,loads,stores instructions=7 loads=4 stores=1 arithmetic=5 branches=1 taken=1 base=0 stress=0"
    xor %eax, %eax
    LOOP
    add (MEMORY), %eax
    add 4(MEMORY), %eax
    add 8(MEMORY), %eax
    add 12(MEMORY), %eax
    mov %eax, 64(MEMORY)
    AGAIN
    ret
