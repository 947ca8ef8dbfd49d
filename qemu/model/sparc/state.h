/*
 * QEMU's own state for the processor. The debugger's registers lack most of it, and reading them
 * disturbs the condition codes, so this goes by the names under which QEMU migrates each field.
 */
#pragma once

#include <stdint.h>

#define STATE_TLB_ENTRIES 64

struct state {
    struct {
        uint64_t pc, npc, y, lazy_flags[4], condition;
    } * flow;
    struct {
        uint64_t tpc, tnpc, tstate;
        uint32_t tt;
    } * traps;
    struct state_translation {
        uint64_t tag, tte;
    } * itlb, *dtlb;
    struct {
        void *timer;
        uint64_t vector[4];
        uint32_t softint;
    } * interrupts;
    uint64_t *tba, *floats, *version;
    uint32_t *tl, *pstate;
};

const struct state *state_find(void);
