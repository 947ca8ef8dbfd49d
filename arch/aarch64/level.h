/* Exception levels. An enum arch_mode is the level's number. */
#pragma once

#include "arch/aarch64/sysreg.h"
#include "arch/arch.h"

#define EL0 ARCH_MODE_USER
#define EL1 ARCH_MODE_KERNEL
#define EL2 ARCH_MODE_HYPERVISOR
#define EL3 ARCH_MODE_MACHINE

#define HCR_FMO BIT(3)
#define HCR_IMO BIT(4)
#define HCR_TGE BIT(27)
#define HCR_RW  BIT(31)
#define HCR_E2H BIT(34)

/* The entry code calls this before anything can trap. */
void level_set_up(void);

/* Whether the core has the level, within reach or not. */
bool level_exists(enum arch_mode level);

static inline bool level_reachable(enum arch_mode level)
{
    return arch_reachable_modes() & ARCH_MODE_BIT(level);
}

/*
 * Whether EL2 is reachable and runs with HCR_EL2.E2H set, as it does on every core with FEAT_VHE
 * because some cannot clear the bit. CPTR_EL2, SCTLR_EL2 and TCR_EL2 then have EL1's layout.
 */
bool level_el2_is_host(void);

/*
 * Writes one of EL1's own registers from the home level. E2H turns the usual name into EL2's
 * register, so this takes the _EL12 encoding too.
 */
#define LEVEL_WRITE_EL1(name, alias, value)                                                        \
    do {                                                                                           \
        if (level_el2_is_host())                                                                   \
            SYSREG_WRITE(alias, value);                                                            \
        else                                                                                       \
            SYSREG_WRITE(name, value);                                                             \
    } while (0)

#define SCTLR_EL12 S3_5_C1_C0_0
#define CPACR_EL12 S3_5_C1_C0_2
#define TTBR0_EL12 S3_5_C2_C0_0
#define TCR_EL12   S3_5_C2_C0_2
#define MAIR_EL12  S3_5_C10_C2_0
#define VBAR_EL12  S3_5_C12_C0_0

enum level_security {
    LEVEL_NON_SECURE, /* where they start */
    LEVEL_SECURE,     /* with Secure EL2, if the core has it */
    LEVEL_SECURE_WITHOUT_EL2
};

/* From EL3, sets the Security state of the lower levels. */
void level_set_security(enum level_security security);

/* Whether EL2 is reachable in that state. */
bool level_el2_enabled(void);

/* Where level_el2_is_host(), sets HCR_EL2.TGE: EL0 then runs under EL2, and EL1 cannot run. */
void level_set_host_el0(bool host);

/* Whether Secure EL2 exists. */
bool level_has_secure_el2(void);

/* Whether the core has FEAT_FGT. */
bool level_has_fine_grained_traps(void);

/* MIDR_EL1's implementer and part together, as 0x41d03. */
static inline uint32_t level_part_number(void)
{
    return core_part_number(SYSREG_READ(midr_el1));
}

/* Turns on translation and caches at every reachable level, given TTBR, MAIR and TCR.PS. */
void level_enable_translation(uint64_t root, uint64_t attributes, uint64_t physical_size);
