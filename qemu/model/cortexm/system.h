/* What the model needs of QEMU's Cortex-M: registers in its private space, and DebugMonitor. */
#pragma once

#include "qemu/model/core/fields.h"
#include "qemu/model/core/part.h"

/* A block of 32-bit registers. Unprivileged accesses to it fault, as in all that space. */
struct register_block {
    uint32_t base;
    uint32_t size;
    uint32_t (*read)(uint32_t offset);
    void (*write)(uint32_t offset, uint32_t value);
};

/* Lays it over whatever QEMU has there. */
void system_map(const struct register_block *block);

void system_pend_monitor(bool pending);
bool system_monitor_pending(void);

/* IPSR: the exception that is being handled, or 0. */
uint32_t system_exception(void);
