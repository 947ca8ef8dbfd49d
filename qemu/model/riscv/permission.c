/* Which of the counters' CSRs exist, and who may reach them. */
#include "qemu/model/core/fault.h"
#include "qemu/model/core/variation.h"
#include "qemu/model/riscv/hpm.h"

/* A CSR's number says so much about it. */
#define CSR_LOWEST_MODE FIELD(9, 8)
#define CSR_READ_ONLY   FIELD(11, 10)

bool hpm_has(uint32_t csr)
{
    switch (csr - csr % HPM_SLOTS) {
    case BANK_HPMCOUNTER:
    case BANK_HPMCOUNTERH:
        return csr % HPM_SLOTS != HPM_TIME;
    case BANK_MHPMEVENT:
    case BANK_MHPMEVENTH:
    case BANK_MHPMCOUNTER:
    case BANK_MHPMCOUNTERH:
        return true;
    default:
        return csr == CSR_MCOUNTEREN || csr == CSR_SCOUNTEREN || csr == CSR_SCOUNTOVF;
    }
}

static bool exists(uint32_t csr)
{
    uint32_t slot = csr % HPM_SLOTS;
    uint32_t bank = csr - slot;

    if (hart_kind()->xlen != 32 &&
        (bank == BANK_MHPMEVENTH || bank == BANK_MHPMCOUNTERH || bank == BANK_HPMCOUNTERH))
        return false;
    switch (bank) {
    case BANK_MHPMEVENT:
    case BANK_MHPMEVENTH:
        if (slot && slot < HPM_FIRST)
            return hart_kind()->smcntrpmf;
        return csr != BANK_MHPMEVENTH;
    case BANK_MHPMCOUNTER:
    case BANK_MHPMCOUNTERH:
        return slot != HPM_TIME;
    case BANK_HPMCOUNTER:
    case BANK_HPMCOUNTERH:
        /* Zihpm lets a counter that is not there either trap or read as a constant. */
        return slot < HPM_END || !variation_choice("absent-counters-trap", 2);
    default:
        return true;
    }
}

static bool is_enabled(uint32_t counter, enum hart_mode mode)
{
    bool by_machine = hpm_read(CSR_MCOUNTEREN, HART_MACHINE) & FLAG(counter);
    bool by_supervisor = hpm_read(CSR_SCOUNTEREN, HART_MACHINE) & FLAG(counter);

    if (mode == HART_MACHINE || fault_on("always-enabled", counter))
        return true;
    if (mode == HART_SUPERVISOR)
        return by_machine;
    return fault_on("either-enable", counter) ? by_machine || by_supervisor
                                              : by_machine && by_supervisor;
}

bool hpm_permits(uint32_t csr, enum hart_mode mode, bool writes)
{
    uint32_t slot = csr % HPM_SLOTS;
    bool shadow = csr - slot == BANK_HPMCOUNTER || csr - slot == BANK_HPMCOUNTERH;
    bool read_only = (csr & CSR_READ_ONLY) == CSR_READ_ONLY;

    if (fault_is("unguarded-csr") && csr == fault.amount)
        return true;
    return exists(csr) && mode >= field_get(CSR_LOWEST_MODE, csr) && !(writes && read_only) &&
           (!shadow || is_enabled(slot, mode));
}
