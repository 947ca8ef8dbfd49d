/* Reaches a counter's registers through PMSELR, the only way before PMUv3, and HDCR. */
#include "pmu/aarch32/registers.h"

#define HDCR CP15(4, c1, c1, 1)

/* User mode calls the rest, and may not read ID_DFR0. */
static bool has_filters;

void aarch32_use_filters(void)
{
    has_filters = true;
}

static void select_counter(uint32_t counter)
{
    SYSREG_WRITE(PMSELR, counter);
    isb();
}

uint64_t armpmu_read_counter(uint32_t counter)
{
    if (counter == ARMPMU_CYCLE) {
        isb();
        return SYSREG_READ(PMCCNTR);
    }
    select_counter(counter);
    return SYSREG_READ(PMXEVCNTR);
}

void armpmu_write_counter(uint32_t counter, uint64_t value)
{
    if (counter == ARMPMU_CYCLE) {
        SYSREG_WRITE(PMCCNTR, value);
        return;
    }
    select_counter(counter);
    SYSREG_WRITE(PMXEVCNTR, value);
}

uint64_t armpmu_read_type(uint32_t counter)
{
    if (counter == ARMPMU_CYCLE && !has_filters)
        return 0;
    select_counter(counter);
    return SYSREG_READ(PMXEVTYPER);
}

void armpmu_write_type(uint32_t counter, uint64_t value)
{
    if (counter == ARMPMU_CYCLE && !has_filters)
        return;
    select_counter(counter);
    SYSREG_WRITE(PMXEVTYPER, value);
}

uint64_t armpmu_filter(uint32_t modes)
{
    if (!has_filters)
        return 0;
    return (modes & ARCH_MODE_BIT(MODE_SVC) ? 0 : PMEVTYPER_P) |
           (modes & ARCH_MODE_BIT(MODE_USR) ? 0 : PMEVTYPER_U) |
           (modes & ARCH_MODE_BIT(MODE_HYP) && core_has_hyp() ? PMEVTYPER_NSH : 0);
}

static void read_number(uintptr_t result, __attribute__((unused)) uintptr_t second,
                        __attribute__((unused)) uintptr_t third)
{
    *(uint32_t *)result = aarch32_event_counters();
}

uint32_t aarch32_counters_seen_by(enum arch_mode mode)
{
    uint32_t number = 0;

    arch_run_in(mode, read_number, (uintptr_t)&number, 0, 0);
    return number;
}

static void access_hdcr(uintptr_t value, uintptr_t result, __attribute__((unused)) uintptr_t third)
{
    if (result)
        *(uint32_t *)result = SYSREG_READ(HDCR);
    else
        SYSREG_WRITE(HDCR, value);
}

uint32_t aarch32_read_hdcr(void)
{
    uint32_t value = 0;

    switch_to_hyp(0, (uintptr_t)&value, 0, access_hdcr);
    return value;
}

void aarch32_write_hdcr(uint64_t value)
{
    switch_to_hyp((uintptr_t)value, 0, 0, access_hdcr);
}
