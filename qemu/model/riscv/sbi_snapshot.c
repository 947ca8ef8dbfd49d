/* The page that holds a bitmap of overflows, and then a value for each slot. */
#include "qemu/model/riscv/sbi_pmu.h"

#define PAGE_BYTES 4096
#define NO_PAGE    UINT64_MAX

static uint64_t page = NO_PAGE;

enum sbi_error sbi_snapshot_set(struct sbi_call *call)
{
    uint64_t low = call->arguments[0], high = call->arguments[1];
    bool disables = low == NO_PAGE && high == NO_PAGE;

    if (call->arguments[2] || (!disables && low % PAGE_BYTES))
        return SBI_INVALID_PARAM;
    if (!disables && !firmware_can_share(low, high, PAGE_BYTES))
        return SBI_INVALID_ADDRESS;
    page = low;
    return SBI_SUCCESS;
}

bool sbi_snapshot_exists(void)
{
    return page != NO_PAGE;
}

static uint64_t address_of(uint64_t slot)
{
    return page + (1 + slot) * sizeof(uint64_t);
}

uint64_t sbi_snapshot_value(uint64_t slot)
{
    uint64_t value = 0;

    emulator_copy(address_of(slot), &value, sizeof(value), false);
    return value;
}

void sbi_snapshot_put_value(uint64_t slot, uint64_t value)
{
    emulator_copy(address_of(slot), &value, sizeof(value), true);
}

void sbi_snapshot_put_overflows(uint64_t slots)
{
    emulator_copy(page, &slots, sizeof(slots), true);
}
