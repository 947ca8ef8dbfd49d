/* Asks the firmware what it is and which counters it offers. */
#include "arch/riscv/csr.h"
#include "pmu/sbi/sbi_pmu.h"

_Static_assert(sizeof(long) == sizeof(uint64_t), "RV32 splits 64-bit arguments; this does not");

#define IMPLEMENTATION_OPENSBI 1
#define OPENSBI_VERSION_MAJOR  BITS(31, 16)
#define OPENSBI_VERSION_MINOR  BITS(15, 0)

struct sbi_pmu sbi_pmu;

static bool is_opensbi(void)
{
    return sbi_base_get(SBI_BASE_GET_IMPL_ID) == IMPLEMENTATION_OPENSBI;
}

static void report_facts(const struct pmu_observer *observer)
{
    unsigned long version = sbi_base_get(SBI_BASE_GET_IMPL_VERSION);

    observer->fact("sbi", "%u.%u", (unsigned)FIELD_GET(SBI_VERSION_MAJOR, sbi_pmu.version),
                   (unsigned)FIELD_GET(SBI_VERSION_MINOR, sbi_pmu.version));
    if (is_opensbi()) {
        observer->fact("opensbi", "%u.%u", (unsigned)FIELD_GET(OPENSBI_VERSION_MAJOR, version),
                       (unsigned)FIELD_GET(OPENSBI_VERSION_MINOR, version));
    } else {
        observer->fact("sbi_implementation", "%lu", sbi_base_get(SBI_BASE_GET_IMPL_ID));
        observer->fact("sbi_implementation_version", "0x%lx", version);
    }
    observer->fact("vendor", "0x%lx", sbi_base_get(SBI_BASE_GET_MVENDORID));
    observer->fact("part", "0x%lx", sbi_base_get(SBI_BASE_GET_MARCHID));
    observer->fact("revision", "0x%lx", sbi_base_get(SBI_BASE_GET_MIMPID));
}

uint64_t sbi_pmu_counters_of(uint64_t numbers)
{
    uint64_t counters = 0;

    FOR_EACH_BIT (counter, sbi_pmu.hardware) {
        if (numbers & BIT(sbi_pmu.number[counter]))
            counters |= BIT(counter);
    }
    return counters;
}

static void set_name(struct pmu_counter *counter, const char *stem, uint32_t number, bool numbered)
{
    char *next = counter->name;

    while (*stem)
        *next++ = *stem++;
    if (numbered && number >= 10)
        *next++ = (char)('0' + number / 10);
    if (numbered)
        *next = (char)('0' + number % 10);
}

static void add_hardware(uint32_t index, uint64_t info, struct pmu_counter *counter)
{
    uint64_t number = FIELD_GET(SBI_PMU_INFO_CSR, info) - CSR_CYCLE;

    /* The check counter-info reports what is left out here. */
    if (number >= COUNTER_COUNT || number == COUNTER_TIME || sbi_pmu_counters_of(BIT(number)))
        return;
    sbi_pmu.hardware |= BIT(index);
    sbi_pmu.number[index] = (uint8_t)number;
    counter->width = (uint8_t)(FIELD_GET(SBI_PMU_INFO_WIDTH, info) + 1);
    counter->capabilities = PMU_STOPS | PMU_WRITES | PMU_WRITES_AT_START;
    if (number < COUNTER_FIRST_HPM) {
        set_name(counter, number == COUNTER_CYCLE ? "cycle" : "instret", 0, false);
        return;
    }
    set_name(counter, "hpm", (uint32_t)number, true);
    sbi_pmu.programmable |= BIT(index);
    counter->capabilities |= PMU_PROGRAMMABLE;
    if (sbi_pmu.sscofpmf)
        counter->capabilities |= PMU_FLAGS | PMU_INTERRUPTS;

    /* Filter flags are hints. Only OpenSBI is known to pass them on, so only it is held to them. */
    if (sbi_pmu.sscofpmf && is_opensbi())
        counter->capabilities |= PMU_FILTERS;
}

static void add_firmware(uint32_t index, struct pmu_counter *counter)
{
    sbi_pmu.firmware |= BIT(index);
    set_name(counter, "fw", index, true);
    counter->width = 64;
    counter->capabilities = PMU_FIRMWARE | PMU_PROGRAMMABLE | PMU_STOPS | PMU_WRITES;
}

static void list_counters(struct pmu_inventory *inventory)
{
    sbi_pmu.count = sbi_pmu_ask(SBI_PMU_NUM_COUNTERS, 0).value;
    for (uint32_t index = 0; index < sbi_pmu.count && index < PMU_COUNTERS_MAX; index++) {
        struct sbi_result info = sbi_pmu_ask(SBI_PMU_COUNTER_GET_INFO, index);

        if (info.error)
            continue;
        if (info.value & SBI_PMU_INFO_FIRMWARE)
            add_firmware(index, &inventory->counters[index]);
        else
            add_hardware(index, info.value, &inventory->counters[index]);
    }
    inventory->present = sbi_pmu.hardware | sbi_pmu.firmware;
}

/* The fixed counter comes first, which leaves the others to events that have no such choice. */
static struct pmu_event general_event(uint32_t fixed_number, uint64_t code)
{
    return (struct pmu_event){
        .choice_count = 2,
        .choices = {{.counters = sbi_pmu_counters_of(BIT(fixed_number)), .selector = code},
                    {.counters = sbi_pmu.programmable, .selector = code}},
    };
}

/* From v2.0 firmware counters share a width of up to 64 bits, which no call states. */
static void probe_firmware_width(struct pmu_inventory *inventory)
{
    struct sbi_pmu_event event = {SBI_PMU_EVENT(SBI_PMU_TYPE_FIRMWARE, SBI_PMU_FW_SET_TIMER), 0};
    struct sbi_result found = sbi_pmu_configure(0, sbi_pmu.firmware, 0, event);
    uint32_t width;

    if (found.error)
        return;
    sbi_pmu_start(found.value, 1, SBI_PMU_START_SET_INIT_VALUE, UINT64_MAX);
    width = bit_next(~sbi_pmu_ask(SBI_PMU_COUNTER_FW_READ, found.value).value, 0);
    if (!width)
        return;
    FOR_EACH_BIT (counter, sbi_pmu.firmware) {
        inventory->counters[counter].width = (uint8_t)width;
        inventory->counters[counter].capabilities |= PMU_WIDTH_PROBED;
    }
}

/*
 * A hart without mcountinhibit cannot stop a counter, and a firmware may offer the extension
 * there all the same. It shows in two ways at once: every stop succeeds, and cycle runs on.
 */
static bool lacks_mcountinhibit(void)
{
    uint64_t cycle = sbi_pmu_counters_of(BIT(COUNTER_CYCLE));
    uint64_t before;

    if (!cycle ||
        sbi_pmu_configure(0, cycle, 0, (struct sbi_pmu_event){SBI_PMU_HW_CPU_CYCLES, 0}).error)
        return false;
    sbi_pmu_stop(0, cycle, 0);
    before = csr_read(CSR_CYCLE);
    return sbi_pmu_stop(0, cycle, 0) == SBI_SUCCESS && csr_read(CSR_CYCLE) != before;
}

const char *sbi_pmu_probe(struct pmu_inventory *inventory, const struct pmu_observer *observer)
{
    sbi_pmu = (struct sbi_pmu){.version = sbi_base_get(SBI_BASE_GET_SPEC_VERSION),
                               .sscofpmf = csr_exists(CSR_SCOUNTOVF)};
    report_facts(observer);
    if (!sbi_has_extension(SBI_PMU))
        return "the firmware has no PMU extension";
    list_counters(inventory);
    observer->state("num_counters", sbi_pmu.count);
    if (!inventory->present)
        return "the firmware offers no counters";

    if (sbi_pmu.sscofpmf) {
        observer->state("scountovf", csr_read(CSR_SCOUNTOVF));
        inventory->filtered_modes = ARCH_MODE_BIT(ARCH_MODE_USER) | ARCH_MODE_BIT(ARCH_MODE_KERNEL);
    }
    observer->state("sip", csr_read(CSR_SIP));
    observer->state("started", sbi_pmu_free(inventory->present));

    inventory->cycles = general_event(COUNTER_CYCLE, SBI_PMU_HW_CPU_CYCLES);
    inventory->instructions = general_event(COUNTER_INSTRET, SBI_PMU_HW_INSTRUCTIONS);

    /* OpenSBI keeps both to the fixed counters without Sscofpmf, and from 1.9 may refuse those. */
    inventory->may_refuse = true;
    if (sbi_pmu.firmware && sbi_pmu.version >= SBI_VERSION(2, 0))
        probe_firmware_width(inventory);
    if (lacks_mcountinhibit()) {
        FOR_EACH_BIT (counter, sbi_pmu.hardware)
            inventory->counters[counter].capabilities &= (uint16_t)~PMU_STOPS;
    }
    sbi_pmu_free(sbi_pmu_in_use());
    return NULL;
}
