/*
 * The instruction, trap and MMU events follow the SPARC64 V manual. The others have only their
 * names to go by.
 */
#include "qemu/model/core/variation.h"
#include "qemu/model/sparc/events.h"

#define ANY         FIELD(7, 0)
#define ON(counter) FLAG(counter)
#define VII         FLAG(8)

#define CODE_LOAD_STORE 0x08

#define DATA_STALLS  SIGNAL_STALL_L1D, SIGNAL_STALL_L2, SIGNAL_STALL_DTLB
#define FRONT_STALLS SIGNAL_STALL_FETCH, SIGNAL_STALL_ITLB, SIGNAL_STALL_FLUSH
#define UNIT_STALLS  SIGNAL_STALL_BUSY, SIGNAL_STALL_INTERLOCK
#define WRONG_PATHS  SIGNAL_WRONG_DIRECTION, SIGNAL_WRONG_TARGET

static const struct {
    uint16_t counters;
    uint8_t code;
    uint16_t signals[ROW_SIGNALS_MAX];
} events[] = {
    {ANY, 0x00, {ROW_CYCLES}},
    {ANY, 0x01, {SIGNAL_INSTRUCTION}},
    {ANY, 0x05, {DATA_STALLS}}, /* op_stv_wait */
    {ANY, CODE_LOAD_STORE, {SPARC_LOAD, SPARC_STORE, SPARC_ATOMIC}},
    {ANY, 0x09, {SPARC_BRANCH, SPARC_JUMP}},
    {ANY, 0x0a, {SPARC_FPOP}},
    {ANY, 0x0b, {SPARC_IMPDEP2}},
    {ANY, 0x0c, {SPARC_PREFETCH}},
    {ANY, 0x1a, {ROW_CYCLES}}, /* active_cycle_count */

    {ON(0), 0x16, {SPARC_TRAP_VECTOR}},
    {ON(1), 0x16, {SIGNAL_EXCEPTION, SIGNAL_INTERRUPT}},
    {ON(2), 0x16, {SPARC_TRAP_SPILL}},
    {ON(3), 0x16, {SPARC_TRAP_LEVEL}},
    {ON(4), 0x16, {SPARC_TRAP_TCC}},
    {ON(5), 0x16, {SPARC_TRAP_FILL}},
    {ON(6), 0x16, {SPARC_TRAP_DMMU}},
    {ON(7), 0x16, {SPARC_TRAP_IMMU}},

    {ON(2), 0x20, {SIGNAL_DTLB_READ_MISS, SIGNAL_DTLB_WRITE_MISS}}, /* write_op_uTLB */
    {ON(3), 0x20, {SIGNAL_ITLB_MISS}},                              /* write_if_uTLB */
    {ON(4), 0x20, {SIGNAL_L1D_READ_MISS, SIGNAL_L1D_WRITE_MISS}},   /* op_r_iu_req_mi_go */
    {ON(5), 0x20, {SIGNAL_L1I_MISS}},                               /* if_r_iu_req_mi_go */
    {ON(6), 0x20, {SIGNAL_STALL_L1D, SIGNAL_STALL_L2}},             /* op_wait_all */
    {ON(7), 0x20, {SIGNAL_STALL_FETCH}},                            /* if_wait_all */

    {ON(1), 0x30, {SIGNAL_STALL_L2}},         /* sx_miss_wait_dm */
    {ON(2), 0x30, {SIGNAL_L2_PREFETCH_MISS}}, /* sx_miss_count_pf */
    {ON(3), 0x30, {SIGNAL_L2_READ_MISS, SIGNAL_L2_WRITE_MISS, SIGNAL_L2_FETCH_MISS}},
    {ON(4), 0x30, {SIGNAL_L1D_PREFETCH}}, /* sx_read_count_pf */
    {ON(5), 0x30, {SIGNAL_L2_READ, SIGNAL_L2_WRITE, SIGNAL_L2_FETCH}},
    {ON(7), 0x30, {SIGNAL_L2_WRITE_BACK}}, /* dvp_count_dm */
    {ON(4), 0x33, {SIGNAL_L2_FETCH_MISS}}, /* sx_miss_count_dm_if */
    {ON(6), 0x33, {SIGNAL_L2_WRITE_MISS}}, /* sx_miss_count_dm_opex */
    {ON(7), 0x33, {SIGNAL_L2_READ_MISS}},  /* sx_miss_count_dm_opsh */

    {ON(0), 0x12, {WRONG_PATHS}}, /* flush_rs, three times */
    {ON(2), 0x15, {WRONG_PATHS}},
    {ON(5), 0x1b, {WRONG_PATHS}},
    {ON(0), 0x1d, {SIGNAL_STALL_L2}}, /* op_stv_wait_sxmiss, twice */
    {ON(6), 0x1f, {SIGNAL_STALL_L2}},
    {ON(1) | ON(5), 0x02, {SIGNAL_INSTRUCTION}},             /* instruction_flow_counts */
    {ON(0), 0x1e, {UNIT_STALLS}},                            /* eu_comp_wait */
    {ON(1), 0x1e, {FRONT_STALLS}},                           /* cse_window_empty */
    {ON(2), 0x1e, {DATA_STALLS, FRONT_STALLS, UNIT_STALLS}}, /* 0endop */
    {ON(4), 0x1e, {SPARC_WAIT_FLOAT}},                       /* fl_comp_wait */
    {ON(7), 0x1e, {SIGNAL_INSTRUCTION}},                     /* 1endop */

    {ON(0) | VII, 0x02, {ROW_CYCLES}}, /* only_this_thread_active, twice */
    {ON(1) | VII, 0x18, {ROW_CYCLES}},
    {ON(2) | VII, 0x02, {SIGNAL_INSTRUCTION}}, /* single_mode_instructions */
    {ON(3) | VII, 0x02, {ROW_CYCLES}},         /* single_mode_cycle_counts */
};

bool fujitsu_event(uint32_t counter, uint64_t code, struct sum *sum)
{
    for (size_t index = 0; index < LENGTH_OF(events); index++) {
        const uint16_t *signals = events[index].signals;

        if (events[index].code != code || !(events[index].counters & ON(counter)) ||
            ((events[index].counters & VII) && !sparc_pmu()->later))
            continue;
        for (size_t term = 0; term < ROW_SIGNALS_MAX && signals[term]; term++)
            sum_add(sum, signals[term] == ROW_CYCLES ? SIGNAL_CYCLE : signals[term], 1);
        if (code == CODE_LOAD_STORE && variation_choice("prefetches-are-loads", 2))
            sum_add(sum, SPARC_PREFETCH, 1);
        return true;
    }
    return false;
}
