/* The modelled core runs one instruction at a time, and retires each when the next one starts. */
#pragma once

#include "qemu/model/core/signals.h"

enum flow {
    FLOW_STRAIGHT,
    FLOW_CONDITIONAL, /* to `target`; if that is the next instruction, see `decides` */
    FLOW_JUMP,        /* to `target` */
    FLOW_CALL,        /* to `target` */
    FLOW_INDIRECT_JUMP,
    FLOW_INDIRECT_CALL,
    FLOW_RETURN,
    FLOW_OTHER /* anywhere, or to another mode; the core neither counts nor predicts it */
};

/* A decoder gets one with its address, size and bytes, and fills in the rest. */
struct instruction {
    uint64_t address;
    uint64_t target;
    uint8_t size;
    uint8_t flow;
    bool memory; /* its accesses go through the data TLB and the caches */

    /* Timing. Each instruction takes a cycle, and `busy` more. Registers are bits of a mask. */
    uint8_t busy;
    uint8_t latency;   /* the next instruction waits so long if it reads what this one writes ... */
    uint8_t interlock; /* ... which raises this signal of the decoder's as well, unless it is 0 */
    uint64_t reads;
    uint64_t writes;
    uint64_t addresses; /* it waits for these in any case, since an address is formed early */

    /*
     * Optional. `before` runs once all earlier instructions have retired, and may take the
     * instruction's place (see emulator.h). `after` runs once this one has.
     */
    void (*before)(const struct instruction *instruction);
    void (*after)(const struct instruction *instruction, uint64_t next);

    /* Optional, for a conditional branch whose two paths meet at once: whether it was taken. */
    bool (*decides)(const struct instruction *instruction);

    struct sum signals; /* raised when it retires */
    uint64_t detail;    /* the decoder's own */
    uint8_t bytes[16];
    struct twin *twins; /* for cores.c */
};

/* The accesses of the instruction that is about to retire, for `after` to look at. */
struct accesses {
    uint32_t reads;
    uint32_t writes;
};

extern struct accesses pipeline_accesses;

void pipeline_start(const struct instruction *instruction);

/* In its place, where only the instructions that have `before` are followed. */
void pipeline_skim(const struct instruction *instruction);
void pipeline_access(uint64_t address, uint32_t size, bool write);

/* Counts and predicts a branch. Only a decoder with delay slots needs to call it. */
void pipeline_branch(const struct instruction *branch, enum flow flow, bool taken, uint64_t target);

/* For an `arrive` that has several exceptions to count, and so leaves nothing to the core. */
void pipeline_retire(const struct instruction *instruction, uint64_t next);
void pipeline_flush(void);
