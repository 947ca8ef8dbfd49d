/* The two units that count: the DWT, and the PMU of Armv8.1-M. They share the cycle counter. */
#pragma once

#include "qemu/model/core/counters.h"
#include "qemu/model/cortexm/system.h"

/* The PMU's event counters come first. A DWT counter's code is its number, from DWT_CODES on. */
enum {
    PMU_EVENT_COUNTERS = 8,
    COUNTER_CYCLES = 31,
    COUNTER_CPI,
    COUNTER_EXCEPTION,
    COUNTER_SLEEP,
    COUNTER_LSU,
    COUNTER_FOLD,
    DWT_CODES = 0x10000
};

/* What each unit needs to know of the other. */
extern struct shared_controls {
    bool trace;     /* DEMCR.TRCENA */
    bool monitor;   /* DEMCR.MON_EN */
    bool no_secure; /* DWT_CTRL.CYCDISS, which is also PMU_CTRL.DP */
    bool has_pmu;
} shared;

void dwt_open(void);
bool dwt_event(uint64_t code, struct sum *sum);

/* Brings every counter of both units in line with the controls. */
void dwt_apply(void);

void pmu_m_open(void);
void pmu_m_apply(void);

/* What the PMU asks of the cycle counter. */
struct counter_setting pmu_m_setting(uint32_t counter);

void pmu_m_overflowed(uint32_t counter);
void pmu_m_interrupt(uint32_t counter);
