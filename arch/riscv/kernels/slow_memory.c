#include "arch/riscv/kernels/prepare.h"

/* The host gives the distance in decimal. */
const char *kernel_prepare_slow_memory(struct kernel_setup *setup)
{
    if (!*setup->slow_memory)
        return "the target has no slow memory";
    for (const char *digit = setup->slow_memory; setup->fresh && *digit; digit++)
        setup->argument = 10 * setup->argument + (uintptr_t)(*digit - '0');
    return NULL;
}
