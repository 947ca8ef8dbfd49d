/* The Pentium: two counters that share one control register, with no enable, flag or interrupt. */
#include "pmu/x86/x86.h"

#define P5_COUNTERS BITS(1, 0)
#define P5_WIDTH    40

#define P5_INSTRUCTIONS 0x16

/* A counter runs while it has a ring to count in. */
static uint64_t half_of(uint32_t counter)
{
    uint64_t setting = x86_pmu.settings[counter];
    uint64_t rings =
        (setting & SELECTOR_OS ? CESR_RINGS_0_2 : 0) | (setting & SELECTOR_USR ? CESR_RING_3 : 0);

    return (setting & x86_pmu.selector_bits) | (setting & SELECTOR_EN ? rings : 0);
}

static struct msr_write control(__attribute__((unused)) uint32_t counter)
{
    return (struct msr_write){P5_CESR, half_of(0) | half_of(1) << CESR_HALF_BITS};
}

static const char *probe(struct pmu_inventory *inventory, const struct pmu_observer *observer)
{
    const char *absence = x86_begin_probe(X86_P5);

    if (absence)
        return absence;
    x86_pmu.counter = x86_pmu.writable_counter = P5_CTR0;
    x86_pmu.selector_bits = CESR_ES | CESR_CLOCKS;
    x86_pmu.undefined_bits = ~WIDTH_MASK(P5_WIDTH);
    x86_pmu.control = control;

    /* RDPMC came with MMX. */
    x86_add_counters(inventory, P5_COUNTERS, P5_WIDTH,
                     cpuid(CPUID_FEATURES, 0).edx & FEATURES_EDX_MMX ? X86_RDPMC : 0);
    x86_add_choice(&inventory->instructions, P5_COUNTERS, P5_INSTRUCTIONS);
    x86_add_choice(&inventory->cycles, P5_COUNTERS, P5_INSTRUCTIONS | CESR_CLOCKS);
    x86_observe(observer, "cesr", P5_CESR);
    return x86_finish_probe(inventory, observer, 0, false);
}

const struct pmu_driver p5_driver = {
    .name = "p5",
    .clauses =
        {
            [PMU_TOPIC_COUNTING] = "SDM 3B, Pentium: CTR0 and CTR1",
            [PMU_TOPIC_ENABLING] = "SDM 3B, Pentium: CESR.CC0 and CC1",
            [PMU_TOPIC_VALUE] = "SDM 3B, Pentium: CTR0 and CTR1",
            [PMU_TOPIC_OVERFLOW] = "SDM 3B, Pentium: CESR.PC0 and PC1",
            [PMU_TOPIC_SELECTING] = "SDM 3B, Pentium: CESR.ES0 and ES1",
            [PMU_TOPIC_FILTERING] = "SDM 3B, Pentium: CESR.CC0 and CC1",
        },
    .probe = probe,
    X86_OPERATIONS,
};
