/* The controllers that can bring the overflow interrupt. A GIC does, unless another is attached. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct interrupt_controller {
    void (*deliver)(void (*handler)(void)); /* called with interrupts masked */
    void (*take)(void);
    bool (*is_pending)(void); /* for AArch64's checks: whether it sees the request, even masked */
};

extern const struct interrupt_controller *interrupt_controller;

#define BCM2836_CORES 4

/* Readies arch_overflow_interrupt() for the local controller of a Raspberry Pi 2 or 3. */
void bcm2836_attach(uintptr_t base, uint32_t core);
