#include "arch/arch.h"

uintptr_t arch_semihost(uintptr_t operation, const uintptr_t *arguments)
{
    uintptr_t result;

    arch_probe_begin();
    __asm__ volatile("mov x0, %1\n mov x1, %2\n hlt #0xf000\n mov %0, x0"
                     : "=r"(result)
                     : "r"(operation), "r"(arguments)
                     : "x0", "x1", "memory");
    return arch_probe_end().count ? ARCH_SEMIHOST_FAILED : result;
}
