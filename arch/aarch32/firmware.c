#include "arch/arm/firmware.h"

#include "arch/arch.h"

/* Under the SMC Calling Convention the callee may change r0 to r3. An SVC changes the link. */
#define CALL(instruction, function, argument)                                                      \
    __asm__ volatile(".arch_extension sec\n .arch_extension virt\n"                                \
                     "mov r0, %0\n mov r1, %1\n" instruction                                       \
                     :                                                                             \
                     : "r"(function), "r"(argument)                                                \
                     : "r0", "r1", "r2", "r3", "lr", "cc", "memory")

void psci_system_off(enum psci_conduit conduit)
{
    arch_probe_begin();
    if (conduit == PSCI_BY_SMC)
        CALL("smc #0", PSCI_SYSTEM_OFF, 0);
    else if (!(arch_reachable_modes() & ARCH_MODE_BIT(ARCH_MODE_HYPERVISOR))) /* or it is ours */
        CALL("hvc #0", PSCI_SYSTEM_OFF, 0);
    arch_probe_end();
}

void semihosting_exit(void)
{
    arch_probe_begin();
    CALL("svc #0x123456", SEMIHOSTING_SYS_EXIT, ADP_STOPPED_APPLICATION_EXIT);
    arch_probe_end();
}
