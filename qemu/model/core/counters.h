/* The counters behind every model's registers. The model numbers them, from 0 to 63. */
#pragma once

#include "qemu/model/core/signals.h"

#define COUNTERS_MAX 64

/* All that a model's control registers say about one counter. */
struct counter_setting {
    uint64_t code;  /* for the part's event() */
    uint32_t modes; /* bit n: it counts in the model's mode n */
    bool enabled;
    bool interrupts;
    bool watched;    /* overflowed() must come at once even so, as for a freeze */
    uint8_t wrap;    /* a carry out of so many bits sets the flag; 0 is the width */
    uint8_t lead;    /* each of so many counts before that overflows too */
    uint8_t divider; /* one count for so many events; 0 is 1 */

    /* Count the cycles with at least so many events, or with fewer, or only the first of each run.
     */
    uint8_t threshold;
    bool invert;
    bool edge;
};

void counter_open(uint32_t number, uint32_t width);

/* Call it for each counter after any change of a control: it acts on the differences. */
void counter_set(uint32_t number, const struct counter_setting *wanted);

uint64_t counter_read(uint32_t number);
void counter_write(uint32_t number, uint64_t value);

/* What it holds, past any fault in reading: for a write that leaves some bits as they are. */
uint64_t counter_peek(uint32_t number);

/* For events that no signal carries, such as a software increment. Enable and filter apply. */
void counter_increment(uint32_t number);

/* The overflow flags, a bit for each counter. */
uint64_t counters_flags(void);
void counters_change_flags(uint64_t clear, uint64_t set);

/* For an interrupt that is a level: the flags that have reached the line by now. */
uint64_t counters_requesting(void);

/* Counters take in their signals only when asked. Every function here does it first. */
void counters_settle(void);

uint32_t counters_mode(void);
void counters_enter_mode(uint32_t mode);

/* For the pipeline: while the first is not zero, call the second after each instruction. */
extern uint64_t counters_watched;
void counters_step(void);
