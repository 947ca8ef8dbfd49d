/* The MSRs of the x86 PMUs, by the manuals' names. selector.h has an event select's fields. */
#pragma once

#include "arch/x86/cpu.h"
#include "pmu/x86/selector.h"

#define P5_CESR 0x11
#define P5_CTR0 0x12

/* One counter's half of CESR. */
#define CESR_HALF_BITS 16
#define CESR_ES        BITS(5, 0)
#define CESR_RINGS_0_2 BIT(6)
#define CESR_RING_3    BIT(7)
#define CESR_CLOCKS    BIT(8)

#define IA32_PMC0                   0x0c1
#define IA32_PERFEVTSEL0            0x186
#define IA32_DEBUGCTL               0x1d9
#define IA32_FIXED_CTR0             0x309
#define IA32_PERF_CAPABILITIES      0x345
#define IA32_FIXED_CTR_CTRL         0x38d
#define IA32_PERF_GLOBAL_STATUS     0x38e
#define IA32_PERF_GLOBAL_CTRL       0x38f
#define IA32_PERF_GLOBAL_OVF_CTRL   0x390
#define IA32_PERF_GLOBAL_STATUS_SET 0x391
#define IA32_A_PMC0                 0x4c1

#define DEBUGCTL_FREEZE_PERFMON_ON_PMI BIT(12)
#define DEBUGCTL_FREEZE_WHILE_SMM      BIT(14)
#define PERF_CAPABILITIES_FW_WRITE     BIT(13)
#define GLOBAL_STATUS_FROZEN           BIT(59) /* Intel's CTR_Frz, AMD's PMCF */

/* One counter's part of IA32_FIXED_CTR_CTRL. */
#define FIXED_CTRL_BITS 4
#define FIXED_CTRL_OS   BIT(0)
#define FIXED_CTRL_USR  BIT(1)
#define FIXED_CTRL_ANY  BIT(2)
#define FIXED_CTRL_PMI  BIT(3)

#define RDPMC_FIXED BIT(30)

#define AMD_PERF_LEGACY_CTL0  0xc0010000
#define AMD_PERF_LEGACY_CTR0  0xc0010004
#define AMD_LEGACY_COUNTERS   4
#define AMD_PERF_CTL0         0xc0010200
#define AMD_PERF_CTR0         0xc0010201
#define AMD_GLOBAL_STATUS     0xc0000300
#define AMD_GLOBAL_CTL        0xc0000301
#define AMD_GLOBAL_STATUS_CLR 0xc0000302
#define AMD_GLOBAL_STATUS_SET 0xc0000303

#define SELECTOR_RINGS (SELECTOR_USR | SELECTOR_OS)

/* What picks an event on every part from P6 and K7 on. */
#define SELECTOR_COMMON                                                                            \
    (SELECTOR_EVENT | SELECTOR_UMASK | SELECTOR_EDGE | SELECTOR_INV | SELECTOR_CMASK)
