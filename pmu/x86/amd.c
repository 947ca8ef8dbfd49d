/* AMD from the K7 on: four legacy counters, the core extension's six, and PerfMonV2's control. */
#include "pmu/x86/x86.h"

#define FEATURES_ECX_PERF_CTR_EXT_CORE BIT(23)
#define PERFMON_EAX_V2                 BIT(0)
#define PERFMON_EBX_NUM_CORE_PMC       BITS(3, 0)

#define EXTENDED_COUNTERS 6
#define AMD_WIDTH         48

#define FAMILY_K8        0x0f
#define FAMILY_K10       0x10
#define FAMILY_BULLDOZER 0x15
#define FAMILY_ZEN       0x17

#define AMD_CYCLES       0x76
#define AMD_INSTRUCTIONS 0xc0
#define AMD_BRANCHES     0xc2

#define BULLDOZER_CYCLE_COUNTERS BITS(2, 0)

#define WHOLE_EVENT     (SELECTOR_EVENT | SELECTOR_EVENT_HIGH)
#define ZEN_EVENT_FLOPS 0x003
#define ZEN_EVENT_MERGE WHOLE_EVENT

/* This event can rise by more in a cycle than one counter can add. */
static uint64_t zen_partner_setting(uint64_t selector)
{
    return (selector & WHOLE_EVENT) == ZEN_EVENT_FLOPS ? ZEN_EVENT_MERGE : 0;
}

/* Returns how many counters there are. */
static uint64_t describe_registers(bool extended)
{
    struct cpuid perfmon = cpuid(CPUID_AMD_PERFMON, 0);

    x86_pmu.select = extended ? AMD_PERF_CTL0 : AMD_PERF_LEGACY_CTL0;
    x86_pmu.counter = x86_pmu.writable_counter = extended ? AMD_PERF_CTR0 : AMD_PERF_LEGACY_CTR0;
    x86_pmu.stride = extended ? 2 : 1;
    if (!extended)
        return AMD_LEGACY_COUNTERS;
    if (!(perfmon.eax & PERFMON_EAX_V2))
        return EXTENDED_COUNTERS;
    x86_pmu.version = 2;
    x86_pmu.global_control = AMD_GLOBAL_CTL;
    x86_pmu.global_status = AMD_GLOBAL_STATUS;
    x86_pmu.global_clear = AMD_GLOBAL_STATUS_CLR;
    x86_pmu.global_set = AMD_GLOBAL_STATUS_SET;
    return FIELD_GET(PERFMON_EBX_NUM_CORE_PMC, perfmon.ebx);
}

static const char *probe(struct pmu_inventory *inventory, const struct pmu_observer *observer)
{
    const char *absence = x86_begin_probe(X86_AMD);
    uint32_t family = cpu_identify().family;
    bool extended = cpuid(CPUID_AMD_FEATURES, 0).ecx & FEATURES_ECX_PERF_CTR_EXT_CORE;

    if (absence)
        return absence;

    uint64_t counters = BIT(describe_registers(extended)) - 1;
    x86_pmu.selector_bits = SELECTOR_COMMON | (family >= FAMILY_K10 ? SELECTOR_EVENT_HIGH : 0);
    x86_pmu.undefined_bits = family < FAMILY_K8 ? ~WIDTH_MASK(AMD_WIDTH) : 0;
    x86_pmu.branches = AMD_BRANCHES;
    x86_pmu.partner_setting = family >= FAMILY_ZEN ? zen_partner_setting : NULL;
    observer->fact("perfmon", "%s", x86_pmu.version ? "2" : extended ? "extended" : "legacy");
    x86_add_counters(inventory, counters, AMD_WIDTH,
                     PMU_INTERRUPTS | X86_RDPMC | X86_THRESHOLDS |
                         (x86_pmu.global_status ? PMU_FLAGS : 0));
    x86_add_choice(&inventory->instructions, counters, AMD_INSTRUCTIONS);
    x86_add_choice(&inventory->cycles,
                   family == FAMILY_BULLDOZER ? counters & BULLDOZER_CYCLE_COUNTERS : counters,
                   AMD_CYCLES);
    return x86_finish_probe(inventory, observer, x86_observe_selects(observer), extended);
}

const struct pmu_driver amd_driver = {
    .name = "amd",
    .clauses =
        {
            [PMU_TOPIC_COUNTING] = "APM 2, 13.2: PerfCtr",
            [PMU_TOPIC_ENABLING] = "APM 2, 13.2: PerfEvtSel.EN, PerfCntGlobalCtl",
            [PMU_TOPIC_VALUE] = "APM 2, 13.2: PerfCtr",
            [PMU_TOPIC_OVERFLOW] = "APM 2, 13.2: PerfEvtSel.INT, PerfCntGlobalStatus",
            [PMU_TOPIC_SELECTING] = "APM 2, 13.2: PerfEvtSel",
            [PMU_TOPIC_FILTERING] = "APM 2, 13.2: PerfEvtSel.OS and USR",
        },
    .probe = probe,
    X86_OPERATIONS,
};
