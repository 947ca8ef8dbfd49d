#include "arch/arm/firmware.h"

#include "arch/arch.h"

/* Under the SMC Calling Convention the callee may change r0 to r3. An SVC changes the link. */
#define CALL(instruction, function, first, second)                                                 \
    ({                                                                                             \
        int32_t call_status;                                                                       \
        arch_probe_begin();                                                                        \
        __asm__ volatile(".arch_extension sec\n .arch_extension virt\n"                            \
                         "mov r0, %1\n mov r1, %2\n mov r2, %3\n mov r3, #0\n" instruction         \
                         "\n mov %0, r0"                                                           \
                         : "=r"(call_status)                                                       \
                         : "r"(function), "r"(first), "r"(second)                                  \
                         : "r0", "r1", "r2", "r3", "lr", "cc", "memory");                          \
        arch_probe_end().count ? PSCI_NOT_SUPPORTED : call_status;                                 \
    })

static int32_t psci_call(enum psci_conduit conduit, uint32_t function, uint32_t first,
                         uint32_t second)
{
    if (conduit == PSCI_BY_SMC)
        return CALL("smc #0", function, first, second);
    if (arch_reachable_modes() & ARCH_MODE_BIT(ARCH_MODE_HYPERVISOR))
        return PSCI_NOT_SUPPORTED; /* an HVC would come to this image */
    return CALL("hvc #0", function, first, second);
}

void psci_system_off(enum psci_conduit conduit)
{
    psci_call(conduit, PSCI_SYSTEM_OFF, 0, 0);
}

int32_t psci_cpu_on(enum psci_conduit conduit, uint32_t function, uint64_t affinity,
                    uintptr_t entry)
{
    return psci_call(conduit, function, (uint32_t)affinity, entry);
}

void semihosting_exit(void)
{
    (void)CALL("svc #0x123456", SEMIHOSTING_SYS_EXIT, ADP_STOPPED_APPLICATION_EXIT, 0);
}
