#include "arch/arch.h"

uintptr_t arch_semihost(uintptr_t operation, const uintptr_t *arguments)
{
    uintptr_t result;

    arch_probe_begin();
    __asm__ volatile("mov r0, %1\n mov r1, %2\n svc #0x123456\n mov %0, r0"
                     : "=r"(result)
                     : "r"(operation), "r"(arguments)
                     : "r0", "r1", "lr", "cc", "memory");
    return arch_probe_end().count ? ARCH_SEMIHOST_FAILED : result;
}
