/* A kernel of your own. Build it in with: make KERNELS=examples/kernels */
#include "arch/sparc64/kernel.h"

/* A pass adds two words and stores the sum. END_KERNEL is one taken branch and one subtraction. */
KERNEL checksum, "for=instructions,loads,stores instructions=6 loads=2 stores=1 arithmetic=2 branches=1 taken=1 base=0"
    LOOP
    lduw [%o1], %o3
    lduw [%o1 + 4], %o4
    add %o3, %o4, %o3
    stw %o3, [%o1 + 64]
    END_KERNEL
