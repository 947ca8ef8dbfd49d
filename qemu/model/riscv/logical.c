#include "qemu/model/riscv/logical.h"

#include "qemu/model/core/fault.h"
#include "qemu/model/core/variation.h"
#include "qemu/model/riscv/sbi_pmu.h"

struct logical logicals[COUNTERS_MAX];
uint64_t logical_count;

void logical_run(struct logical *logical, bool started)
{
    uint64_t inhibited = hpm_read(CSR_MCOUNTINHIBIT, HART_MACHINE) & ~FLAG(logical->counter);

    logical->started = started;
    if (logical_is_firmware(logical)) {
        counter_set(logical->counter,
                    &(struct counter_setting){.code = logical->code,
                                              .modes = UINT32_MAX,
                                              .enabled = started && logical->mapped});
        return;
    }
    if (started)
        hpm_select(logical->counter, hpm_selector(logical->counter) & ~MHPMEVENT_OF);
    hpm_write(CSR_MCOUNTINHIBIT, inhibited | (started ? 0 : FLAG(logical->counter)));
}

void logical_write(const struct logical *logical, uint64_t value)
{
    if (logical_is_firmware(logical))
        counter_write(logical->counter, value);
    else
        hpm_write(BANK_MHPMCOUNTER + logical->counter, value);
}

static void offer(uint64_t counters)
{
    FOR_EACH_SLOT(counter, counters)
    {
        logicals[logical_count].counter = (uint32_t)counter;
        if (counter >= HPM_SLOTS)
            counter_open((uint32_t)counter, 64);
        logical_run(&logicals[logical_count++], false);
    }
}

/* Indices are the firmware's own. Unlike OpenSBI's, these are not the numbers of the CSRs. */
void sbi_pmu_reset(void)
{
    bool firmware_first = variation_choice("firmware-counters-first", 2);

    offer(firmware_first ? SBI_FIRMWARE_COUNTERS : 0);
    offer(HPM_PRESENT | sbi_programmable() | (fault_is("lists-counters") ? fault.amount : 0));
    offer(firmware_first ? 0 : SBI_FIRMWARE_COUNTERS);
}

void logical_unmap(struct logical *logical)
{
    if (fault_is("reset-keeps-event"))
        return;
    if (fault_is("reset-clears") && logical->counter != fault.other)
        counter_write((uint32_t)fault.other, 0);
    logical->mapped = false;
    if (!logical_is_firmware(logical))
        hpm_select(logical->counter, 0);
}
