/* Calls out of the image. Each returns if nobody answers. */
#pragma once

#include <stdbool.h>

#define PSCI_SYSTEM_OFF 0x84000008

#define SEMIHOSTING_SYS_EXIT         0x18
#define ADP_STOPPED_APPLICATION_EXIT 0x20026

enum psci_conduit {
    PSCI_BY_HVC,
    PSCI_BY_SMC
};

void psci_system_off(enum psci_conduit conduit);

/* In AArch64: a call that changes nothing. Returns false if it traps instead. */
bool psci_version_by_smc(void);

/* Asks a debugger or an emulator to end the run with status 0. */
void semihosting_exit(void);
