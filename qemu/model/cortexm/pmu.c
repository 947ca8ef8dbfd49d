/* The PMU of Armv8.1-M: 16-bit event counters, and an interrupt by way of DebugMonitor. */
#include "qemu/model/core/fault.h"
#include "qemu/model/core/variation.h"
#include "qemu/model/cortexm/units.h"

enum {
    PMU_EVTYPER = 0x400,
    PMU_CNTENSET = 0xc00,
    PMU_CNTENCLR = 0xc20,
    PMU_INTENSET = 0xc40,
    PMU_INTENCLR = 0xc60,
    PMU_OVSCLR = 0xc80,
    PMU_SWINC = 0xca0,
    PMU_OVSSET = 0xcc0,
    PMU_TYPE = 0xe00,
    PMU_CTRL = 0xe04,
    PMU_AUTHSTATUS = 0xfb8,
    PMU_DEVARCH = 0xfbc,
    PMU_DEVTYPE = 0xfcc
};

enum {
    CTRL_E = 1 << 0,
    CTRL_P = 1 << 1,
    CTRL_C = 1 << 2,
    CTRL_DP = 1 << 5,
    CTRL_FZO = 1 << 9,
    CTRL_TRO = 1 << 11,
    TYPE_FEATURES = 0x00a05f00, /* TRO, FZO, the cycle counter, and registers a word apart */
    AUTHSTATUS_ALLOWED = 0x00ff00ff,
    DEVARCH_PMU = 0x47700a06,
    DEVTYPE_PMU = 0x16,
    EVENT_SW_INCR = 0x00,
    EVENT_CHAIN = 0x1e
};

#define PRESENT (uint32_t)(FLAG(COUNTER_CYCLES) | FIELD(PMU_EVENT_COUNTERS - 1, 0))

static uint32_t control, enables, interrupts;
static uint16_t types[PMU_EVENT_COUNTERS + 1];

static uint32_t flags(void)
{
    return (uint32_t)counters_flags() & PRESENT;
}

static bool frozen(uint32_t counter)
{
    return control & CTRL_FZO && flags() && !fault_is("no-freeze") &&
           (counter != COUNTER_CYCLES || variation_choice("cycles freeze", 2));
}

static bool feeds_chain(uint32_t counter)
{
    return counter < PMU_EVENT_COUNTERS && counter % 2 == 0 && types[counter + 1] == EVENT_CHAIN &&
           !fault_on("no-chain", counter + 1);
}

struct counter_setting pmu_m_setting(uint32_t counter)
{
    return (struct counter_setting){.code = counter < PMU_EVENT_COUNTERS ? types[counter] : 0,
                                    .modes = 1,
                                    .enabled = shared.trace && control & CTRL_E &&
                                               enables & FLAG(counter) && !frozen(counter),
                                    .interrupts = interrupts & FLAG(counter),
                                    .watched = control & CTRL_FZO || feeds_chain(counter)};
}

void pmu_m_apply(void)
{
    for (uint32_t counter = 0; counter < PMU_EVENT_COUNTERS; counter++) {
        struct counter_setting setting = pmu_m_setting(counter);

        counter_set(counter, &setting);
    }
}

void pmu_m_overflowed(uint32_t counter)
{
    if (feeds_chain(counter))
        counter_increment(counter + 1);
    if (control & CTRL_FZO)
        dwt_apply();
}

void pmu_m_interrupt(uint32_t counter)
{
    if (shared.monitor && control & CTRL_E && interrupts & flags() & FLAG(counter))
        system_pend_monitor(true);
}

static bool is_count(uint32_t offset)
{
    return offset < 4 * COUNTERS_MAX && PRESENT & FLAG(offset / 4);
}

static bool is_type(uint32_t offset)
{
    return offset - PMU_EVTYPER < 4 * PMU_EVENT_COUNTERS;
}

static uint32_t read_pmu(uint32_t offset)
{
    switch (offset) {
    case PMU_CNTENSET:
    case PMU_CNTENCLR:
        return enables;
    case PMU_INTENSET:
    case PMU_INTENCLR:
        return interrupts;
    case PMU_OVSSET:
    case PMU_OVSCLR:
        return flags();
    case PMU_TYPE:
        return TYPE_FEATURES | (PMU_EVENT_COUNTERS + fault_is("claims-counter"));
    case PMU_CTRL:
        return control | (shared.no_secure ? CTRL_DP : 0);
    case PMU_AUTHSTATUS:
        return AUTHSTATUS_ALLOWED;
    case PMU_DEVARCH:
        return DEVARCH_PMU;
    case PMU_DEVTYPE:
        return DEVTYPE_PMU;
    default:
        if (is_type(offset))
            return types[(offset - PMU_EVTYPER) / 4];
        return is_count(offset) ? (uint32_t)counter_read(offset / 4) : 0;
    }
}

static void write_control(uint32_t value)
{
    for (uint32_t counter = 0; value & CTRL_P && counter < PMU_EVENT_COUNTERS; counter++)
        counter_write(counter, 0);
    if (value & CTRL_C || (value & CTRL_P && fault_is("reset-clears-cycles")))
        counter_write(COUNTER_CYCLES, 0);
    control = value & (CTRL_E | CTRL_FZO | CTRL_TRO);
    shared.no_secure = value & CTRL_DP;
}

static void increment(uint32_t counters)
{
    for (uint32_t counter = 0; counter < PMU_EVENT_COUNTERS; counter++)
        if (counters & FLAG(counter) && types[counter] == EVENT_SW_INCR)
            counter_increment(counter);
}

static void write_pmu(uint32_t offset, uint32_t value)
{
    uint32_t bits = value & PRESENT;

    counters_settle();
    if (offset == PMU_CNTENSET || offset == PMU_CNTENCLR)
        enables = offset == PMU_CNTENSET ? enables | bits : enables & ~bits;
    else if (offset == PMU_INTENSET || offset == PMU_INTENCLR)
        interrupts = offset == PMU_INTENSET ? interrupts | bits : interrupts & ~bits;
    else if (offset == PMU_OVSSET || offset == PMU_OVSCLR)
        counters_change_flags(bits, offset == PMU_OVSSET ? bits : 0);
    else if (offset == PMU_SWINC)
        increment(bits);
    else if (offset == PMU_CTRL)
        write_control(value);
    else if (is_type(offset))
        types[(offset - PMU_EVTYPER) / 4] = (uint16_t)value;
    else if (is_count(offset))
        counter_write(offset / 4, value);
    dwt_apply();
}

void pmu_m_open(void)
{
    static const struct register_block pmu = {0xe0003000, 0x1000, read_pmu, write_pmu};

    shared.has_pmu = true;
    for (uint32_t counter = 0; counter < PMU_EVENT_COUNTERS; counter++)
        counter_open(counter, 16);
    system_map(&pmu);
}
