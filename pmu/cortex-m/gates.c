/* What a debugger would have done. */
#include "arch/arch.h"
#include "pmu/arm/counters.h"
#include "pmu/cortex-m/drivers.h"
#include "pmu/cortex-m/dwt.h"

#define DWT_LAR_KEY 0xc5acce55

/* Before Armv8-M the address is reserved, and says nothing. */
static bool is_disabled(uint64_t field)
{
    arch_probe_begin();
    uint32_t status = SYSREG_READ(DAUTHSTATUS);

    return !arch_probe_end().count && (status & field) == FIELD_PUT(field, DAUTHSTATUS_DISABLED);
}

const char *cortex_m_open_gates(void)
{
    system_update(DEMCR, 0, DEMCR_TRCENA);

    /* A Cortex-M7 may come out of reset with its DWT locked. */
    arch_probe_begin();
    SYSREG_WRITE(DWT_LAR, DWT_LAR_KEY);
    system_sync();
    arch_probe_end();

    if (is_disabled(DAUTHSTATUS_NSNID))
        return "DAUTHSTATUS says that non-invasive debug is off, which prohibits counting";
    if (is_disabled(DAUTHSTATUS_SNID)) /* Non-secure code neither can do this, nor needs to */
        system_update(DAUTHCTRL, 0, DAUTHCTRL_SPNIDENSEL | DAUTHCTRL_INTSPNIDEN);
    return NULL;
}

void cortex_m_explain(const struct pmu_observer *observer, uint32_t counter, uint32_t modes)
{
    (void)counter;
    (void)modes;
    observer->state("gate-DEMCR", SYSREG_READ(DEMCR));
    arch_probe_begin();

    uint32_t status = SYSREG_READ(DAUTHSTATUS);
    if (!arch_probe_end().count)
        observer->state("gate-DAUTHSTATUS", status);
}

void cortex_m_report(const struct pmu_observer *observer)
{
    armpmu_report_core(observer, SYSREG_READ(CPUID));
    observer->state("DEMCR", SYSREG_READ(DEMCR));
    observer->state("DHCSR", SYSREG_READ(DHCSR));
}
