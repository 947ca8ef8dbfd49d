/* PMCR_EL0, but for the fields that concern overflow. */
#include "tests/target/pmuv3/support.h"

/* PMCR_EL0.N, IMP and IDCODE ignore writes. */
CHECK(pmcr_read_only, "pmcr-read-only", "Arm ARM D24.5.8 PMCR_EL0.N, IMP, IDCODE", CHECK_ONCE)
{
    expect_pmcr_fixed();
}

/* From FEAT_PMUv3p7 on, PMCR_EL0.IMP reads as zero. */
CHECK(pmcr_implementer, "pmcr-implementer", "Arm ARM D24.5.8 PMCR_EL0.IMP", CHECK_ONCE)
{
    if (need_version(PMUV3P7))
        expect_equal("imp", 0, SYSREG_FIELD(pmcr_el0, PMCR_IMP));
}

static uint64_t implemented_control_bits(void)
{
    enum pmuv3_version version = pmuv3_version();
    bool prohibits = level_exists(EL3) || (level_exists(EL2) && version >= PMUV3P1);

    return PMCR_E | (pmuv3_has_aarch32() ? PMCR_D | PMCR_LC : 0) | (prohibits ? PMCR_DP : 0) |
           (version >= PMUV3P5 ? PMCR_LP : 0) | (version >= PMUV3P7 ? PMCR_FZO | PMCR_DP : 0);
}

/* Each control bit of PMCR_EL0 that the core implements holds 0 and 1 by itself. */
CHECK(pmcr_read_back, "pmcr-read-back", "Arm ARM D24.5.8 PMCR_EL0", CHECK_ONCE)
{
    uint64_t bits = implemented_control_bits();
    uint64_t others = SYSREG_READ(pmcr_el0) & ~bits;

    FOR_EACH_BIT (bit, bits) {
        PUT(pmcr_el0, others | BIT(bit));
        expect_equal("one-bit-set", BIT(bit), SYSREG_READ(pmcr_el0) & bits);
        PUT(pmcr_el0, others | (bits & ~BIT(bit)));
        expect_equal("one-bit-clear", bits & ~BIT(bit), SYSREG_READ(pmcr_el0) & bits);
    }
}

/* PMCR_EL0.X has no effect on counting. The note says whether there is an export bus. */
CHECK(pmcr_export, "pmcr-export", "Arm ARM D24.5.8 PMCR_EL0.X", EACH_COUNTER)
{
    SET(pmcr_el0, PMCR_X);
    check_note(SYSREG_READ(pmcr_el0) & PMCR_X ? "X is writable" : "X reads as zero");
    start_counting(check->counter, EVENT_SW_INCR);
    expect_counting("counts-with-x-set", true, check->counter, arch_home_mode());
}

/* With PMCR_EL0.D clear, the cycle counter keeps pace with CPU_CYCLES on an event counter. */
CHECK(cycle_rate, "cycle-counter-rate", "Arm ARM D24.5.8 PMCR_EL0.D", EACH_EVENT_COUNTER)
{
    expect_divisor(check->counter, 1);
}

/* PMCR_EL0.D divides the cycle counter by 64, and not CPU_CYCLES. Without AArch32 it is inert. */
CHECK(pmcr_divider, "pmcr-divider", "Arm ARM D24.5.8 PMCR_EL0.D", EACH_EVENT_COUNTER)
{
    CLEAR(pmcr_el0, PMCR_LC);
    SET(pmcr_el0, PMCR_D);
    expect_divisor(check->counter, pmuv3_has_aarch32() ? DIVISOR : 1);
}

/* PMCR_EL0.D is ignored while LC is set. */
CHECK(pmcr_divider_ignored, "pmcr-divider-ignored", "Arm ARM D24.5.8 PMCR_EL0.D",
      EACH_EVENT_COUNTER)
{
    SET(pmcr_el0, PMCR_D);
    expect_divisor(check->counter, 1);
}
