/* The T32 decoder of the M profile, and the signals that it raises. */
#pragma once

#include "qemu/model/core/part.h"

enum thumb_signal {
    THUMB_LOAD = SIGNAL_OWN, /* whose condition passed */
    THUMB_STORE,
    THUMB_BRANCH, /* taken or not */
    THUMB_IMMEDIATE_BRANCH,
    THUMB_PC_WRITE,
    THUMB_RETURN,
    THUMB_LOOP_END,
    THUMB_EXCEPTION_RETURN,
    THUMB_FOLDED, /* it took no cycle */

    MVE_LOAD,
    MVE_STORE,
    MVE_CONTIGUOUS_LOAD,
    MVE_CONTIGUOUS_STORE,
    MVE_INTEGER,
    MVE_MULTIPLY,
    MVE_REDUCE,
    MVE_HALF,
    MVE_SINGLE,
    MVE_FP_MULTIPLY,

    /* Cycles, as the core's own stalls are. The core's flushes all come from exceptions. */
    THUMB_STALL_ACCESS,
    THUMB_STALL_BRANCH,
    THUMB_STALL_SLEEP
};

extern const struct isa thumb_isa;

/* `word` has the first halfword at the top. */
void thumb_decode_mve(struct instruction *instruction, uint32_t word);
