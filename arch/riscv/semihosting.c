#include "arch/arch.h"

/* A debugger knows the call by the two shifts, which must be uncompressed and in the same page. */
uintptr_t arch_semihost(uintptr_t operation, const uintptr_t *arguments)
{
    uintptr_t result;

    arch_probe_begin();
    __asm__ volatile("mv a0, %1\n mv a1, %2\n .balign 16\n .option push\n .option norvc\n"
                     "slli zero, zero, 0x1f\n ebreak\n srai zero, zero, 7\n .option pop\n mv %0, a0"
                     : "=r"(result)
                     : "r"(operation), "r"(arguments)
                     : "a0", "a1", "memory");
    return arch_probe_end().count ? ARCH_SEMIHOST_FAILED : result;
}
