/* A GICv3's CPU interface. It lies in system registers, so AArch64 and AArch32 each bring one. */
#pragma once

#include <stdbool.h>

#include "arch/bits.h"

#define ICC_SRE_SRE    BIT(0)
#define ICC_SRE_ENABLE BIT(3)

#define GIC_PRIORITY_LOWEST 0xff

bool gic_cpu_uses_group0(void);
void gic_cpu_attach(void);
void gic_cpu_enable(bool enable);
uint64_t gic_cpu_acknowledge(void);
void gic_cpu_finish(uint64_t acknowledged);
