#include "qemu/model/riscv/sbi_pmu.h"

#include "qemu/model/core/counters.h"
#include "qemu/model/core/fault.h"
#include "qemu/model/core/variation.h"
#include "qemu/model/riscv/logical.h"

#define INFO_WIDTH    FIELD(17, 12)
#define INFO_FIRMWARE FLAG(63)

#define CONFIG_SKIP_MATCH  FLAG(0)
#define CONFIG_CLEAR_VALUE FLAG(1)
#define CONFIG_AUTO_START  FLAG(2)
#define CONFIG_INHIBITS    FIELD(7, 3)
#define CONFIG_RESERVED    FIELD(63, 8)
#define SELECTOR_INHIBITS  FIELD(62, 58)

/* The flags of both start and stop. */
#define START_SET_VALUE FLAG(0)
#define STOP_RESET      FLAG(0)
#define USE_SNAPSHOT    FLAG(1)
#define FLAGS_RESERVED  FIELD(63, 2)

static enum sbi_error number_counters(struct sbi_call *call)
{
    call->value = logical_count;
    return SBI_SUCCESS;
}

static enum sbi_error get_info(struct sbi_call *call)
{
    if (call->arguments[0] >= logical_count)
        return SBI_INVALID_PARAM;

    const struct logical *logical = &logicals[call->arguments[0]];
    uint64_t width =
        fault_on("claims-width", logical->counter) ? fault.amount : hpm_width(logical->counter);
    call->value = logical_is_firmware(logical)
                      ? INFO_FIRMWARE
                      : field_put(INFO_WIDTH, width - 1) | (BANK_HPMCOUNTER + logical->counter);
    return SBI_SUCCESS;
}

static bool is_valid_set(uint64_t base, uint64_t mask)
{
    return !mask || (base < logical_count && !(mask >> (logical_count - base)));
}

static void configure(struct logical *logical, uint64_t code, uint64_t flags)
{
    logical->mapped = true;
    logical->code = code;
    if (!logical_is_firmware(logical))
        hpm_select(logical->counter,
                   code | (logical->counter < HPM_FIRST
                               ? 0
                               : field_put(SELECTOR_INHIBITS, field_get(CONFIG_INHIBITS, flags))));
    if (flags & CONFIG_CLEAR_VALUE)
        logical_write(logical, 0);
    if (flags & CONFIG_AUTO_START)
        logical_run(logical, true);
}

/* Only a started counter is ruled out, but firmware may also hold back one that has an event. */
static bool is_free(const struct logical *logical)
{
    return fault_is("matches-started") ||
           (!logical->started && (!logical->mapped || variation_choice("rematches-stopped", 2)));
}

static enum sbi_error config_matching(struct sbi_call *call)
{
    uint64_t base = call->arguments[0], mask = call->arguments[1], flags = call->arguments[2];
    uint64_t code = 0, capable = sbi_event_find(call->arguments[3], call->arguments[4], &code);

    if (!is_valid_set(base, mask) || (flags & CONFIG_RESERVED))
        return SBI_INVALID_PARAM;
    if (fault_is("ignores-flags") && field_get(EVENT_INDEX_TYPE, call->arguments[3]) == fault.other)
        flags &= ~fault.amount;
    if (fault_is("matches-outside-set"))
        mask = FIELD(logical_count - base - 1, 0);
    FOR_EACH_SLOT(slot, mask)
    {
        struct logical *logical = &logicals[base + slot];
        bool fits = capable & FLAG(logical->counter);

        if (!(flags & CONFIG_SKIP_MATCH) && !(fits && is_free(logical)))
            continue;
        configure(logical, fits ? code : logical->code, flags);
        call->value = base + slot;
        return SBI_SUCCESS;
    }
    return SBI_NOT_SUPPORTED;
}

static enum sbi_error check_set(const struct sbi_call *call)
{
    uint64_t flags = call->arguments[2];

    if (!is_valid_set(call->arguments[0], call->arguments[1]) || (flags & FLAGS_RESERVED))
        return SBI_INVALID_PARAM;
    return (flags & USE_SNAPSHOT) && !sbi_snapshot_exists() ? SBI_NO_SHMEM : SBI_SUCCESS;
}

static uint64_t snapshot_slot(uint64_t base, uint64_t slot)
{
    return fault_is("snapshot-ignores-base") ? base + slot : slot;
}

static enum sbi_error start(struct sbi_call *call)
{
    uint64_t base = call->arguments[0], flags = call->arguments[2];
    enum sbi_error error = check_set(call);

    if (error || flags == (START_SET_VALUE | USE_SNAPSHOT))
        return error ? error : SBI_INVALID_PARAM;
    FOR_EACH_SLOT(slot, call->arguments[1])
    {
        struct logical *logical = &logicals[base + slot];

        if (logical->started &&
            !(logical_is_firmware(logical) && fault_is("restarts-firmware-counter"))) {
            error = SBI_ALREADY_STARTED;
            continue;
        }
        if ((flags & START_SET_VALUE) || (!flags && fault_is("start-always-sets")))
            logical_write(logical, call->arguments[3]);
        if ((flags & USE_SNAPSHOT) && !fault_is("snapshot-not-loaded"))
            logical_write(logical, sbi_snapshot_value(snapshot_slot(base, slot)));
        logical_run(logical, true);
    }
    return error;
}

static void take_snapshot(uint64_t base, uint64_t mask)
{
    uint64_t overflows = 0;

    if (fault_is("snapshot-takes-all"))
        mask = FIELD(logical_count - base - 1, 0);
    FOR_EACH_SLOT(slot, mask)
    {
        uint32_t counter = logicals[base + slot].counter;

        sbi_snapshot_put_value(snapshot_slot(base, slot), counter_read(counter));
        if (counters_flags() & HPM_PROGRAMMABLE & FLAG(counter))
            overflows |= FLAG(snapshot_slot(base, slot));
    }
    sbi_snapshot_put_overflows(fault_is("snapshot-hides-overflow") ? 0 : overflows);
}

/* A counter that is already stopped is still reset, as Linux needs. */
static enum sbi_error stop(struct sbi_call *call)
{
    uint64_t base = call->arguments[0], mask = call->arguments[1], flags = call->arguments[2];
    enum sbi_error error = check_set(call);

    if (error)
        return error;
    FOR_EACH_SLOT(slot, fault_is("stops-first-only") && !flags ? mask & -mask : mask)
    {
        if (!logicals[base + slot].started)
            error = SBI_ALREADY_STOPPED;
        logical_run(&logicals[base + slot], false);
    }
    if (flags & USE_SNAPSHOT)
        take_snapshot(base, mask);
    FOR_EACH_SLOT(slot, flags & STOP_RESET ? mask : 0)
    logical_unmap(&logicals[base + slot]);
    return error;
}

static enum sbi_error read_firmware(struct sbi_call *call)
{
    if (call->arguments[0] >= logical_count || !logical_is_firmware(&logicals[call->arguments[0]]))
        return SBI_INVALID_PARAM;
    call->value = counter_read(logicals[call->arguments[0]].counter);
    return SBI_SUCCESS;
}

static enum sbi_error read_firmware_high(struct sbi_call *call)
{
    enum sbi_error error = read_firmware(call);

    call->value = fault_is("reads-high-word") ? field_get(FIELD(63, 32), call->value) : 0;
    return error;
}

enum sbi_error sbi_pmu_call(struct sbi_call *call)
{
    static enum sbi_error (*const functions[])(struct sbi_call *) = {
        number_counters,    get_info,         config_matching,    start, stop, read_firmware,
        read_firmware_high, sbi_snapshot_set, sbi_event_get_info,
    };
    enum sbi_error error =
        call->function < LENGTH_OF(functions) ? functions[call->function](call) : SBI_NOT_SUPPORTED;

    /* Function `other` answers SBI_ERR_FAILED, or nothing, where error -`amount` is due. */
    if (call->function != fault.other || (uint64_t)-error != fault.amount)
        return error;
    return fault_is("wrong-error") ? SBI_FAILED : fault_is("no-error") ? SBI_SUCCESS : error;
}
