/* Calls out of the image. Each returns if nobody answers. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define PSCI_SYSTEM_OFF 0x84000008
#define PSCI_CPU_ON     (sizeof(uintptr_t) == sizeof(uint64_t) ? 0xc4000003 : 0x84000003)

#define SEMIHOSTING_SYS_EXIT         0x18
#define ADP_STOPPED_APPLICATION_EXIT 0x20026

enum psci_conduit {
    PSCI_BY_HVC,
    PSCI_BY_SMC
};

enum psci_status {
    PSCI_SUCCESS = 0,
    PSCI_NOT_SUPPORTED = -1,
    PSCI_INVALID_PARAMETERS = -2,
    PSCI_DENIED = -3,
    PSCI_ALREADY_ON = -4
};

void psci_system_off(enum psci_conduit conduit);

/* Returns a psci_status: PSCI_NOT_SUPPORTED too if the call traps. */
int32_t psci_cpu_on(enum psci_conduit conduit, uint32_t function, uint64_t affinity,
                    uintptr_t entry);

/* In AArch64: a call that changes nothing. Returns false if it traps instead. */
bool psci_version_by_smc(void);

/* Asks a debugger or an emulator to end the run with status 0. */
void semihosting_exit(void);
