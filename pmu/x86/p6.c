/* Pentium Pro to Pentium M: two counters with one enable, and writes of 32 bits. */
#include "pmu/x86/x86.h"

#define P6_COUNTERS BITS(1, 0)
#define P6_WIDTH    40

#define P6_CYCLES       0x79
#define P6_INSTRUCTIONS 0xc0
#define P6_BRANCHES     0xc4

#define MODEL_PENTIUM_PRO        1
#define STEPPING_WITH_SAFE_RDPMC 9

/* The shared enable stays set, so that each counter can be stopped alone, by giving it no ring. */
static struct msr_write control(uint32_t counter)
{
    uint64_t setting = x86_pmu.settings[counter];
    uint64_t select = setting & ~SELECTOR_EN & ~(setting & SELECTOR_EN ? 0 : SELECTOR_RINGS);

    return (struct msr_write){IA32_PERFEVTSEL0 + counter, counter ? select : select | SELECTOR_EN};
}

static const char *probe(struct pmu_inventory *inventory, const struct pmu_observer *observer)
{
    const char *absence = x86_begin_probe(X86_P6);
    struct cpu_identity cpu = cpu_identify();

    if (absence)
        return absence;
    x86_pmu.select = IA32_PERFEVTSEL0;
    x86_pmu.counter = x86_pmu.writable_counter = IA32_PMC0;
    x86_pmu.selector_bits = SELECTOR_COMMON;
    x86_pmu.undefined_bits = ~WIDTH_MASK(P6_WIDTH);
    x86_pmu.branches = P6_BRANCHES;
    x86_pmu.control = control;

    /* Linux keeps CR4.PCE clear on the first steppings, for the Pentium Pro's erratum 26. */
    bool rdpmc = cpu.model != MODEL_PENTIUM_PRO || cpu.stepping >= STEPPING_WITH_SAFE_RDPMC;
    x86_add_counters(inventory, P6_COUNTERS, P6_WIDTH,
                     PMU_INTERRUPTS | PMU_WRITES_LOW_WORD | X86_THRESHOLDS | X86_SIGN_EXTENDS |
                         (rdpmc ? X86_RDPMC : 0));
    x86_add_choice(&inventory->instructions, P6_COUNTERS, P6_INSTRUCTIONS);
    x86_add_choice(&inventory->cycles, P6_COUNTERS, P6_CYCLES);

    /* The counters share an enable, so neither could be left to firmware. */
    x86_observe_selects(observer);
    return x86_finish_probe(inventory, observer, 0, false);
}

const struct pmu_driver p6_driver = {
    .name = "p6",
    .clauses =
        {
            [PMU_TOPIC_COUNTING] = "SDM 3B, P6: PerfCtr0 and PerfCtr1",
            [PMU_TOPIC_ENABLING] = "SDM 3B, P6: PerfEvtSel.USR, OS and EN",
            [PMU_TOPIC_VALUE] = "SDM 3B, P6: PerfCtr0 and PerfCtr1",
            [PMU_TOPIC_OVERFLOW] = "SDM 3B, P6: PerfEvtSel.INT",
            [PMU_TOPIC_SELECTING] = "SDM 3B, P6: PerfEvtSel0 and PerfEvtSel1",
            [PMU_TOPIC_FILTERING] = "SDM 3B, P6: PerfEvtSel.USR and OS",
        },
    .probe = probe,
    X86_OPERATIONS,
};
