/* The controllers that can bring the overflow interrupt. A GIC does, unless another is attached. */
#pragma once

#include <stdint.h>

#define TI_INTC_LINES 128

/* Readies arch_overflow_interrupt() for the controller of TI's AM335x. */
void ti_intc_attach(uintptr_t base, uint32_t line);

struct interrupt_controller {
    void (*deliver)(void (*handler)(void)); /* called with interrupts masked */
    void (*take)(void);
};

void interrupt_use(const struct interrupt_controller *controller);
