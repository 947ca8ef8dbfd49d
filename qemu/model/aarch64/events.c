#include "qemu/model/aarch64/events.h"

#include <string.h>

#include "qemu/model/aarch64/pmu.h"
#include "qemu/model/core/variation.h"

#define INST_RETIRED 0x08

static const struct event_row common[] = {
    {EVENT_SW_INCR, {{0}}},
    {0x01, {PLUS(SIGNAL_L1I_MISS)}},                   /* L1I_CACHE_REFILL */
    {0x02, {PLUS(SIGNAL_ITLB_MISS)}},                  /* L1I_TLB_REFILL */
    {0x03, {L1D_REFILLS}},                             /* L1D_CACHE_REFILL */
    {0x04, {L1D_ACCESSES, PLUS(SIGNAL_L1D_PREFETCH)}}, /* L1D_CACHE */
    {0x05, {DTLB_MISSES}},                             /* L1D_TLB_REFILL */
    {INST_RETIRED, {PLUS(SIGNAL_INSTRUCTION), PLUS(A64_EXTRA_RETIRED)}},
    {0x09, {PLUS(SIGNAL_EXCEPTION), PLUS(SIGNAL_INTERRUPT)}}, /* EXC_TAKEN */
    {0x0a, {PLUS(A64_ERET)}},                                 /* EXC_RETURN */
    {0x0b, {PLUS(A64_CONTEXTIDR_WRITE)}},                     /* CID_WRITE_RETIRED */
    {0x10, {MISPREDICTIONS}},                                 /* BR_MIS_PRED */
    {EVENT_CPU_CYCLES, {PLUS(SIGNAL_CYCLE)}},
    {0x12, {SPEC(SIGNAL_CONDITIONAL), PLUS(SIGNAL_DIRECT), PLUS(SIGNAL_INDIRECT)}}, /* BR_PRED */
    {0x14, {PLUS(SIGNAL_L1I_FETCH)}},                                               /* L1I_CACHE */
    {0x15, {PLUS(SIGNAL_L1D_WRITE_BACK)}}, /* L1D_CACHE_WB */
    {0x16, {L2_READS, L2_WRITES}},         /* L2D_CACHE */
    {0x17, {L2_REFILLS}},                  /* L2D_CACHE_REFILL */
    {0x18, {PLUS(SIGNAL_L2_WRITE_BACK)}},  /* L2D_CACHE_WB */
    {EVENT_CHAIN, {{0}}},
    {0x7a, {PLUS(SIGNAL_INDIRECT), PLUS(A64_ERET)}}, /* BR_INDIRECT_SPEC */
    {0x86, {PLUS(SIGNAL_INTERRUPT), MINUS(A64_FIQ), MINUS(A64_INTERRUPT_ELSEWHERE)}}, /* EXC_IRQ */
    {0x87, {PLUS(A64_FIQ)}},                                                          /* EXC_FIQ */
};

bool events_find(const struct event_row *rows, size_t count, uint64_t code, struct sum *sum)
{
    for (size_t index = 0; index < count; index++) {
        if (rows[index].code == code) {
            memcpy(sum->terms, rows[index].terms, sizeof(rows[index].terms));
            return true;
        }
    }
    return false;
}

bool events_common(uint64_t code, struct sum *sum)
{
    bool found = events_find(common, LENGTH_OF(common), code, sum);

    if (code == INST_RETIRED && variation_choice("MOVPRFX does not retire", 2))
        sum_add(sum, A64_MOVPRFX, -1);
    return found;
}
