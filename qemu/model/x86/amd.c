/* AMD's legacy registers, the core extension and PerfMonV2. */
#include "qemu/model/x86/amd.h"

#include "qemu/model/core/counters.h"
#include "qemu/model/core/fault.h"

#define LEGACY_SELECT  UINT32_C(0xc0010000)
#define LEGACY_COUNTER UINT32_C(0xc0010004)
#define CORE_SELECT    UINT32_C(0xc0010200)
#define GLOBAL_STATUS  UINT32_C(0xc0000300)
#define GLOBAL_CONTROL UINT32_C(0xc0000301)
#define GLOBAL_CLEAR   UINT32_C(0xc0000302)
#define GLOBAL_SET     UINT32_C(0xc0000303)

#define LEGACY_COUNT        4
#define SELECT_GUEST_ONLY   (UINT64_C(1) << 40)
#define SELECT_HOST_ONLY    (UINT64_C(1) << 41)
#define SELECT_EVENT_HIGH   (UINT64_C(0xf) << 32)
#define CPUID_CORE_COUNTERS (UINT32_C(1) << 23)
#define CPUID_PERFMON_V2    UINT32_C(1)
#define LEAF_PERFMON        UINT32_C(0x80000022)

struct place {
    uint32_t counter;
    bool select;
};

static uint64_t selects[FIRST_FIXED];
static uint64_t global_control;

static uint64_t all_counters(void)
{
    return (UINT64_C(1) << x86_pmu()->general) - 1;
}

void amd_reset(void)
{
    x86_open_counters();
    global_control = all_counters();
}

/* The legacy registers are other names for the first four of the extension. */
static bool locate(uint32_t msr, struct place *place)
{
    if (msr - LEGACY_SELECT < 2 * LEGACY_COUNT)
        *place = (struct place){msr % LEGACY_COUNT, msr < LEGACY_COUNTER};
    else if (x86_pmu()->version && msr - CORE_SELECT < 2 * x86_pmu()->general)
        *place = (struct place){(msr - CORE_SELECT) / 2, msr % 2 == 0};
    else
        return false;
    return true;
}

enum x86_access amd_read(uint32_t msr, uint64_t *value)
{
    struct place place;

    if (locate(msr, &place))
        *value = place.select ? selects[place.counter] : counter_read(place.counter);
    else if (!x86_pmu()->version || msr < GLOBAL_STATUS || msr > GLOBAL_SET)
        return X86_NOT_MINE;
    else
        *value = msr == GLOBAL_STATUS    ? counters_flags()
                 : msr == GLOBAL_CONTROL ? global_control
                                         : 0;
    return X86_DONE;
}

/* No guest ever runs here. */
static void apply(uint32_t counter)
{
    uint64_t select = selects[counter];
    bool guests_only = (select & (SELECT_GUEST_ONLY | SELECT_HOST_ONLY)) == SELECT_GUEST_ONLY;
    bool allowed = (global_control >> counter & 1) || fault_on("ignores-global-enable", counter);

    if (fault_on("ignores-high-code", counter))
        select &= ~SELECT_EVENT_HIGH;
    x86_apply_select(counter, select, (select & SELECT_EN) && allowed && !guests_only);
}

static enum x86_access write_select(uint32_t counter, uint64_t value)
{
    uint64_t defined = UINT32_MAX & ~SELECT_ANY;

    if (x86_pmu()->version)
        defined |= SELECT_EVENT_HIGH | SELECT_GUEST_ONLY | SELECT_HOST_ONLY;
    if (value & ~defined)
        return X86_REFUSED;
    selects[counter] = value;
    apply(counter);
    return X86_DONE;
}

static enum x86_access write_global(uint32_t msr, uint64_t value)
{
    if (msr == GLOBAL_STATUS || (value & ~all_counters()))
        return X86_REFUSED;
    if (msr != GLOBAL_CONTROL) {
        counters_change_flags(msr == GLOBAL_CLEAR ? value : 0, msr == GLOBAL_SET ? value : 0);
        return X86_DONE;
    }
    global_control = value;
    for (uint32_t counter = 0; counter < x86_pmu()->general; counter++)
        apply(counter);
    return X86_DONE;
}

enum x86_access amd_write(uint32_t msr, uint64_t value)
{
    struct place place;

    if (!locate(msr, &place))
        return x86_pmu()->version && msr >= GLOBAL_STATUS && msr <= GLOBAL_SET
                   ? write_global(msr, value)
                   : X86_NOT_MINE;
    if (place.select)
        return write_select(place.counter, value);
    counter_write(place.counter, value);
    return X86_DONE;
}

void amd_identify(uint32_t leaf, uint32_t subleaf, uint32_t registers[4])
{
    (void)subleaf;
    if (leaf == 0x80000000)
        registers[X86_EAX] = LEAF_PERFMON;
    if (leaf == 0x80000001)
        registers[X86_ECX] |= CPUID_CORE_COUNTERS;
    if (leaf != LEAF_PERFMON)
        return;
    registers[X86_EAX] = CPUID_PERFMON_V2;
    registers[X86_EBX] = fault_is("claims-counters") ? (uint32_t)fault.amount : x86_pmu()->general;
    registers[X86_ECX] = registers[X86_EDX] = 0;
}

void amd_interrupt(uint32_t counter)
{
    (void)counter;
    x86_interrupt(false);
}
