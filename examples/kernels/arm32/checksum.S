/* A kernel of your own, for aarch32 and every Cortex-M: make KERNELS=examples/kernels */
#include "arch/arm32/kernel.h"

/* A pass adds up four words and stores the sum. AGAIN is one subtraction and one taken branch. */
KERNEL checksum, "for=instructions,loads,stores instructions=9 loads=2 stores=1 arithmetic=5 branches=1 taken=1 base=0 load_uses=2 stress=0"
    BEGIN
    mov r3, #0
    LOOP
    ldrd r4, r5, [memory]
    add r3, r3, r4
    add r3, r3, r5
    ldrd r4, r5, [memory, #8]
    add r3, r3, r4
    add r3, r3, r5
    str r3, [memory, #64]
    AGAIN
    DONE
