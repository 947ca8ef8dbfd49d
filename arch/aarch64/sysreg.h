/* System registers and ID fields. */
#pragma once

#include "arch/arm/core.h"

#define SYSREG_TEXT(name) #name

/* `name` is the assembler's, or a macro for an encoding such as S3_0_C9_C14_6. */
#define SYSREG_READ(name)                                                                          \
    ({                                                                                             \
        uint64_t sysreg_value;                                                                     \
        __asm__ volatile("mrs %0, " SYSREG_TEXT(name) : "=r"(sysreg_value) : : "memory");          \
        sysreg_value;                                                                              \
    })

/* A write need not take effect before the next isb(). */
#define SYSREG_WRITE(name, value)                                                                  \
    __asm__ volatile("msr " SYSREG_TEXT(name) ", %x0" : : "rZ"((uint64_t)(value)) : "memory")

#define SYSREG_UPDATE(name, clear, set)                                                            \
    SYSREG_WRITE(name, (SYSREG_READ(name) & ~(uint64_t)(clear)) | (set))

#define SYSREG_FIELD(name, mask) FIELD_GET(mask, SYSREG_READ(name))

#define ID_AA64PFR0_EL0  BITS(3, 0)
#define ID_AA64PFR0_EL2  BITS(11, 8)
#define ID_AA64PFR0_EL3  BITS(15, 12)
#define ID_AA64PFR0_SEL2 BITS(39, 36)
#define ID_AA64PFR0_RME  BITS(55, 52)

#define ID_AA64MMFR0_PARANGE BITS(3, 0)
#define ID_AA64MMFR0_FGT     BITS(59, 56)
#define ID_AA64MMFR1_VH      BITS(11, 8)

#define ESR_EC  BITS(31, 26)
#define ESR_IL  BIT(25)
#define ESR_ISS BITS(24, 0)

enum exception_class {
    EC_UNKNOWN = 0x00,
    EC_SVC = 0x15,
    EC_HVC = 0x16,
    EC_SMC = 0x17,
    EC_SYSTEM_REGISTER = 0x18,
    EC_INSTRUCTION_ABORT_LOWER = 0x20,
    EC_INSTRUCTION_ABORT = 0x21,
    EC_PC_ALIGNMENT = 0x22,
};
