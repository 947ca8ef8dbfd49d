/* The counters of the Data Watchpoint and Trace unit, and DEMCR, which powers them. */
#include "qemu/model/core/fault.h"
#include "qemu/model/core/variation.h"
#include "qemu/model/cortexm/thumb.h"
#include "qemu/model/cortexm/units.h"

enum {
    DWT_CTRL = 0x000,
    DWT_CYCCNT = 0x004,
    DWT_FOLDCNT = 0x018,
    DWT_LAR = 0xfb0,
    DWT_LSR = 0xfb4
};

#define CTRL_CYCCNTENA    FLAG(0)
#define CTRL_CPIEVTENA    FLAG(17) /* the other four follow, in the counters' order */
#define CTRL_WRITABLE     (FIELD(22, 16) | FIELD(12, 0))
#define CTRL_CYCDISS      FLAG(23)
#define CTRL_NUMCOMP_4    FLAG(30)
#define LSR_IMPLEMENTED   FLAG(0)
#define LSR_LOCKED        FLAG(1)
#define LAR_KEY           0xc5acce55
#define DEMCR_MON_EN      FLAG(16)
#define DEMCR_MON_PEND    FLAG(17)
#define DEMCR_SDME        FLAG(20)
#define DEMCR_TRCENA      FLAG(24)
#define DEMCR_WRITABLE    (DEMCR_TRCENA | DEMCR_MON_EN | FIELD(10, 4) | FLAG(0))
#define DEBUG_ALL_ALLOWED 0xff

struct shared_controls shared;

static uint32_t control, demcr;
static bool has_lock, locked;

static uint64_t enable_of(uint32_t counter)
{
    return counter == COUNTER_CYCLES ? CTRL_CYCCNTENA : CTRL_CPIEVTENA << (counter - COUNTER_CPI);
}

bool dwt_event(uint64_t code, struct sum *sum)
{
    static const struct sum events[] = {
        {{{SIGNAL_CYCLE, 1}}},       {{{SIGNAL_STALL_BUSY, 1}, {THUMB_STALL_BRANCH, 1}}},
        {{{SIGNAL_STALL_FLUSH, 1}}}, {{{THUMB_STALL_SLEEP, 1}}},
        {{{THUMB_STALL_ACCESS, 1}}}, {{{THUMB_FOLDED, 1}}}};
    uint64_t index = code - DWT_CODES - COUNTER_CYCLES;

    if (index < LENGTH_OF(events))
        *sum = events[index];
    return index < LENGTH_OF(events);
}

void dwt_apply(void)
{
    for (uint32_t counter = COUNTER_CYCLES; counter <= COUNTER_FOLD; counter++) {
        struct counter_setting setting = {.modes = 1};

        if (counter == COUNTER_CYCLES && shared.has_pmu)
            setting = pmu_m_setting(counter);
        setting.code = DWT_CODES + counter;
        setting.enabled |= shared.trace && control & enable_of(counter);

        /* The model's core never leaves Secure state. */
        if (counter == COUNTER_CYCLES && shared.no_secure && !fault_is("ignores-cycdiss"))
            setting.enabled = false;
        counter_set(counter, &setting);
    }
    if (shared.has_pmu)
        pmu_m_apply();
}

static uint32_t counter_at(uint32_t offset)
{
    return offset >= DWT_CYCCNT && offset <= DWT_FOLDCNT
               ? COUNTER_CYCLES + (offset - DWT_CYCCNT) / 4
               : 0;
}

static uint32_t read_dwt(uint32_t offset)
{
    if (offset == DWT_CTRL)
        return control | (uint32_t)(CTRL_NUMCOMP_4 | (shared.no_secure ? CTRL_CYCDISS : 0));
    if (offset == DWT_LSR)
        return (uint32_t)((has_lock ? LSR_IMPLEMENTED : 0) | (locked ? LSR_LOCKED : 0));
    return counter_at(offset) ? (uint32_t)counter_read(counter_at(offset)) : 0;
}

/* Enabling one of the 8-bit counters clears it. */
static void write_control(uint32_t value)
{
    for (uint32_t counter = COUNTER_CPI; counter <= COUNTER_FOLD; counter++)
        if (value & ~control & enable_of(counter) && !fault_on("enable-keeps-count", counter))
            counter_write(counter, 0);
    control = value & CTRL_WRITABLE;
    shared.no_secure = shared.has_pmu && value & CTRL_CYCDISS;
    dwt_apply();
}

static void write_dwt(uint32_t offset, uint32_t value)
{
    if (offset == DWT_LAR)
        locked = has_lock && value != LAR_KEY;
    if (locked || !shared.trace)
        return;
    if (offset == DWT_CTRL)
        write_control(value);
    else if (counter_at(offset))
        counter_write(counter_at(offset), value);
}

static uint32_t read_demcr(uint32_t offset)
{
    (void)offset;
    return demcr | (uint32_t)((system_monitor_pending() ? DEMCR_MON_PEND : 0) |
                              (shared.has_pmu ? DEMCR_SDME : 0));
}

static void write_demcr(uint32_t offset, uint32_t value)
{
    (void)offset;
    demcr = value & DEMCR_WRITABLE;
    shared.trace = demcr & DEMCR_TRCENA;
    shared.monitor = demcr & DEMCR_MON_EN;
    if (shared.has_pmu)
        system_pend_monitor(value & DEMCR_MON_PEND);
    dwt_apply();
}

static uint32_t read_authentication(uint32_t offset)
{
    (void)offset;
    return DEBUG_ALL_ALLOWED;
}

static void write_authentication(uint32_t offset, uint32_t value)
{
    (void)offset;
    model_complain("a write of 0x%x to DAUTHSTATUS, which is read-only", value);
}

void dwt_open(void)
{
    static const struct register_block dwt = {0xe0001000, 0x1000, read_dwt, write_dwt};
    static const struct register_block debug = {0xe000edfc, 4, read_demcr, write_demcr};
    static const struct register_block authentication = {0xe000efb8, 4, read_authentication,
                                                         write_authentication};

    for (uint32_t counter = COUNTER_CYCLES; counter <= COUNTER_FOLD; counter++)
        counter_open(counter, counter == COUNTER_CYCLES ? 32 : 8);
    locked = has_lock = !shared.has_pmu && variation_choice("software lock", 2);
    system_map(&dwt);
    system_map(&debug);
    if (shared.has_pmu)
        system_map(&authentication);
    dwt_apply();
}
