/* The counters as the SBI offers them: hardware and firmware ones in one row. */
#pragma once

#include "qemu/model/core/counters.h"
#include "qemu/model/riscv/hpm.h"

#define FOR_EACH_SLOT(slot, mask)                                                                  \
    for (uint64_t rest = (mask), slot; rest && ((slot) = (uint64_t)__builtin_ctzll(rest), true);   \
         rest &= rest - 1)

/* By the index that S-mode uses. */
extern struct logical {
    uint64_t code;
    uint32_t counter; /* in the core's numbering */
    bool mapped, started;
} logicals[COUNTERS_MAX];

extern uint64_t logical_count;

static inline bool logical_is_firmware(const struct logical *logical)
{
    return logical->counter >= HPM_SLOTS;
}

/* A start also clears OF, as Linux needs. */
void logical_run(struct logical *logical, bool started);
void logical_write(const struct logical *logical, uint64_t value);
void logical_unmap(struct logical *logical);
