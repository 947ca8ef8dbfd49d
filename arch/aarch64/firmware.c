#include "arch/arm/firmware.h"

#include "arch/arch.h"

#define PSCI_VERSION 0x84000000

/* Under the SMC Calling Convention, the callee may change x0 to x17. */
#define CALLEE_CHANGES                                                                             \
    "x0", "x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8", "x9", "x10", "x11", "x12", "x13", "x14", \
        "x15", "x16", "x17", "memory"

#define CALL(instruction, function, argument)                                                      \
    __asm__ volatile("mov x0, %0\n mov x1, %1\n" instruction                                       \
                     :                                                                             \
                     : "r"((uint64_t)(function)), "r"((uint64_t)(argument))                        \
                     : CALLEE_CHANGES)

void psci_system_off(enum psci_conduit conduit)
{
    arch_probe_begin();
    if (conduit == PSCI_BY_HVC)
        CALL("hvc #0", PSCI_SYSTEM_OFF, 0);
    else
        CALL("smc #0", PSCI_SYSTEM_OFF, 0);
    arch_probe_end();
}

#define CALL_CPU_ON(instruction, status, function, affinity, entry)                                \
    __asm__ volatile("mov x0, %1\n mov x1, %2\n mov x2, %3\n mov x3, #0\n" instruction             \
                     "\n mov %0, x0"                                                               \
                     : "=r"(status)                                                                \
                     : "r"((uint64_t)(function)), "r"(affinity), "r"(entry)                        \
                     : CALLEE_CHANGES)

int32_t psci_cpu_on(enum psci_conduit conduit, uint32_t function, uint64_t affinity,
                    uintptr_t entry)
{
    uint64_t status;

    arch_probe_begin();
    if (conduit == PSCI_BY_HVC)
        CALL_CPU_ON("hvc #0", status, function, affinity, entry);
    else
        CALL_CPU_ON("smc #0", status, function, affinity, entry);
    return arch_probe_end().count ? PSCI_NOT_SUPPORTED : (int32_t)status;
}

bool psci_version_by_smc(void)
{
    arch_probe_begin();
    CALL("smc #0", PSCI_VERSION, 0);
    return !arch_probe_end().count;
}

void semihosting_exit(void)
{
    static const uint64_t reason_and_status[] = {ADP_STOPPED_APPLICATION_EXIT, 0};

    arch_probe_begin();
    CALL("hlt #0xf000", SEMIHOSTING_SYS_EXIT, reason_and_status);
    arch_probe_end();
}
