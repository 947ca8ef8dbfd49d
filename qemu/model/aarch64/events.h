/* Events as sums of signals. */
#pragma once

#include "qemu/model/aarch64/decode.h"

/* clang-format off */
#define PLUS(signal)  {signal, 1}
#define MINUS(signal) {signal, -1}
#define SPEC(signal)  {signal, 1}, {SIGNAL_WASTED(signal), 1}
/* clang-format on */

#define L1D_ACCESSES PLUS(SIGNAL_L1D_READ), PLUS(SIGNAL_L1D_WRITE)
#define L1D_MISSES   PLUS(SIGNAL_L1D_READ_MISS), PLUS(SIGNAL_L1D_WRITE_MISS)
#define L1D_REFILLS  L1D_MISSES, PLUS(SIGNAL_L1D_PREFETCH)
#define DTLB_MISSES  PLUS(SIGNAL_DTLB_READ_MISS), PLUS(SIGNAL_DTLB_WRITE_MISS)

#define L2_DEMAND_READS       PLUS(SIGNAL_L2_READ), PLUS(SIGNAL_L2_FETCH)
#define L2_READS              L2_DEMAND_READS, PLUS(SIGNAL_L1D_PREFETCH)
#define L2_WRITES             PLUS(SIGNAL_L2_WRITE), PLUS(SIGNAL_L1D_WRITE_BACK)
#define L2_DEMAND_READ_MISSES PLUS(SIGNAL_L2_READ_MISS), PLUS(SIGNAL_L2_FETCH_MISS)
#define L2_READ_REFILLS       L2_DEMAND_READ_MISSES, PLUS(SIGNAL_L2_PREFETCH_MISS)
#define L2_REFILLS            L2_READ_REFILLS, PLUS(SIGNAL_L2_WRITE_MISS)

#define MISPREDICTIONS PLUS(SIGNAL_WRONG_DIRECTION), PLUS(SIGNAL_WRONG_TARGET)

#define FETCH_STALLS    PLUS(SIGNAL_STALL_FETCH), PLUS(SIGNAL_STALL_ITLB)
#define FRONTEND_STALLS FETCH_STALLS, PLUS(SIGNAL_STALL_FLUSH)
#define DATA_STALLS     PLUS(SIGNAL_STALL_L1D), PLUS(SIGNAL_STALL_L2), PLUS(SIGNAL_STALL_DTLB)
#define UNIT_STALLS                                                                                \
    PLUS(SIGNAL_STALL_BUSY), PLUS(SIGNAL_STALL_INTERLOCK), PLUS(SIGNAL_STALL_ADDRESS)
#define BACKEND_STALLS DATA_STALLS, UNIT_STALLS

struct event_row {
    uint16_t code;
    struct term terms[10];
};

bool events_find(const struct event_row *rows, size_t count, uint64_t code, struct sum *sum);

/* The events that Arm defines and that both parts have. */
bool events_common(uint64_t code, struct sum *sum);

/* The events from 0x8000 on that count classes of operations. */
bool events_operations(uint64_t code, struct sum *sum);
