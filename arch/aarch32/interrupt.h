/* The overflow interrupt on TI's AM335x. */
#pragma once

#include "arch/arm/interrupt.h"

#define TI_INTC_LINES 128

/* Readies arch_overflow_interrupt() for its controller. */
void ti_intc_attach(uintptr_t base, uint32_t line);
