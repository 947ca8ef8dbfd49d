/* The stand-in's PMU extension, as of SBI 3.0. */
#pragma once

#include "qemu/model/riscv/firmware.h"

/* Firmware counters follow the hardware's 32 in the core's numbering. */
#define SBI_FIRMWARE_COUNTERS FIELD(35, 32)

#define EVENT_INDEX_TYPE FIELD(19, 16)
#define EVENT_INDEX_CODE FIELD(15, 0)

/* The general and cache events that the firmware knows. The list ends with an index of 0. */
extern const struct sbi_event {
    uint64_t index;
    uint64_t selector;
    uint64_t fixed; /* the counter that has it without a selector, as a mask */
} sbi_events[];

/* The event counters that the firmware takes to be there, as a mask. */
uint64_t sbi_programmable(void);

/* The counters that can count an event, as a mask, and the code that they need for it. */
uint64_t sbi_event_find(uint64_t index, uint64_t data, uint64_t *code);

void sbi_pmu_reset(void);
enum sbi_error sbi_pmu_call(struct sbi_call *call);

/* The two functions that share memory with S-mode. */
enum sbi_error sbi_event_get_info(struct sbi_call *call);
enum sbi_error sbi_snapshot_set(struct sbi_call *call);

/* A slot is a counter's index less the call's base. */
bool sbi_snapshot_exists(void);
uint64_t sbi_snapshot_value(uint64_t slot);
void sbi_snapshot_put_value(uint64_t slot, uint64_t value);
void sbi_snapshot_put_overflows(uint64_t slots);
