/* The System Control Space of Armv7-M and Armv8-M. This header serves C and assembly. */
#pragma once

#define SYST_CSR    0xe000e010
#define CPUID       0xe000ed00
#define ICSR        0xe000ed04
#define VTOR        0xe000ed08
#define CCR         0xe000ed14
#define CFSR        0xe000ed28
#define HFSR        0xe000ed2c
#define DFSR        0xe000ed30
#define BFAR        0xe000ed38
#define ID_PFR0     0xe000ed40
#define CPACR       0xe000ed88
#define DHCSR       0xe000edf0
#define DEMCR       0xe000edfc
#define DAUTHCTRL   0xe000ee04
#define MVFR1       0xe000ef44
#define ICIALLU     0xe000ef50
#define DCISW       0xe000ef60
#define DCCIMVAC    0xe000ef70
#define DAUTHSTATUS 0xe000efb8

#ifndef __ASSEMBLER__

#include <stdbool.h>

#include "arch/arm/core.h"

#define CCR_DC           BIT(16)
#define CCR_IC           BIT(17)
#define CFSR_FETCH       (BIT(0) | BIT(8) | BIT(17)) /* IACCVIOL, IBUSERR and INVSTATE */
#define CFSR_PRECISERR   BIT(9)
#define CFSR_IMPRECISERR BIT(10)
#define DCISW_SET        BITS(13, 5)
#define DCISW_WAY        BITS(31, 30)
#define DFSR_PMU         BIT(5)
#define ID_PFR0_RAS      BITS(31, 28)
#define CPACR_CP10_CP11  BITS(23, 20)
#define MVFR1_MVE        BITS(11, 8)

#define DHCSR_C_DEBUGEN BIT(0)

#define DEMCR_MON_EN   BIT(16)
#define DEMCR_MON_PEND BIT(17)
#define DEMCR_TRCENA   BIT(24)

#define DAUTHCTRL_SPNIDENSEL BIT(2)
#define DAUTHCTRL_INTSPNIDEN BIT(3)
#define DAUTHCTRL_FSDMA      BIT(8)

#define DAUTHSTATUS_NSNID    BITS(3, 2)
#define DAUTHSTATUS_SNID     BITS(7, 6)
#define DAUTHSTATUS_DISABLED 2

/* A register is a word at an address. A write need not take effect before system_sync(). */
#define SYSREG_READ(address)         (*(volatile uint32_t *)(address))
#define SYSREG_WRITE(address, value) (*(volatile uint32_t *)(address) = (uint32_t)(value))

static inline void system_sync(void)
{
    dsb();
    isb();
}

static inline void system_update(uintptr_t address, uint64_t clear, uint64_t set)
{
    SYSREG_WRITE(address, (SYSREG_READ(address) & ~clear) | set);
    system_sync();
}

/* Armv8.1-M requires the RAS Extension, and no earlier version has it. */
static inline bool system_is_v8p1(void)
{
    return SYSREG_READ(ID_PFR0) & ID_PFR0_RAS;
}

/* Readies arch_overflow_interrupt(). Returns NULL, or why DebugMonitor cannot be taken. */
const char *system_route_monitor(void);

#endif
