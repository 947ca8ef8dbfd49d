#include "arch/arm32/kernels/prepare.h"

/* Weyl's sequence, by the golden ratio. The kernel's own generator does the mixing. */
const char *prepare_seed(struct kernel_setup *setup)
{
    static uint32_t state;

    state += UINT32_C(0x9e3779b9);
    setup->argument = state | 1;
    return NULL;
}
