/*
 * The fields that qualify an event. Cycles are the event where the answer is sure: exactly one
 * happens in each cycle.
 */
#include "tests/target/portable/share.h"
#include "tests/target/x86/support.h"

#define CYCLE_PASSES  256
#define BRANCH_PASSES 64

#define AMD_RETIRED_OPERATIONS 0xc1

#define AT_LEAST(events) FIELD_PUT(SELECTOR_CMASK, events)

/* States what the event counts with these fields, as a share of what it counts without. */
static void expect_with(const struct check *check, const struct stimulus *plain, const char *what,
                        uint64_t fields, enum share wanted)
{
    struct stimulus changed = *plain;
    struct crowd alone;

    for (uint32_t choice = 0; choice < changed.event.choice_count; choice++)
        changed.event.choices[choice].selector |= fields;
    crowd_begin(&alone);
    crowd_add(&alone, check->counter, &changed);

    const char *refusal = expect_share(
        check, what, plain, (struct setting){&alone.group, plain->kernel, arch_home_mode(), false},
        wanted);
    if (refusal)
        check_skip(refusal);
}

/* Skips the check, and returns NULL, if the counter cannot count cycles. */
static const struct stimulus *cycles_on(const struct check *check)
{
    static struct stimulus cycles;

    cycles = (struct stimulus){
        .event = check->inventory->cycles, .kernel = kernels_alu(), .passes = CYCLE_PASSES};
    if (cycles.event.choice_count && (cycles.event.choices[0].counters & BIT(check->counter)))
        return &cycles;
    check_skip("it cannot count cycles");
    return NULL;
}

/* With a threshold, a cycle counts if it has at least that many events. */
CHECK(threshold, "threshold", "SDM 3B PERFEVTSEL.CMASK; APM 2 PerfEvtSel.CNT_MASK",
      CHECK_EACH | X86_THRESHOLDS)
{
    const struct stimulus *cycles = cycles_on(check);

    if (!cycles)
        return;
    expect_with(check, cycles, "percent-of-cycles-with-2-or-more", AT_LEAST(2), SHARE_NONE);
    expect_with(check, cycles, "percent-of-cycles-with-1-or-more", AT_LEAST(1), SHARE_ALL);
}

/* Inverted, a cycle counts if it has fewer events than the threshold. */
CHECK(invert, "invert", "SDM 3B PERFEVTSEL.INV; APM 2 PerfEvtSel.INV", CHECK_EACH | X86_THRESHOLDS)
{
    const struct stimulus *cycles = cycles_on(check);

    if (!cycles)
        return;
    expect_with(check, cycles, "percent-of-cycles-with-fewer-than-1", AT_LEAST(1) | SELECTOR_INV,
                SHARE_NONE);
    expect_with(check, cycles, "percent-of-cycles-with-fewer-than-2", AT_LEAST(2) | SELECTOR_INV,
                SHARE_ALL);
}

/* In the kernel "decoy", 32 multiplications in a chain lie between one branch and the next. */
static const struct stimulus *lone_branches(void)
{
    static struct stimulus branches;

    branches = (struct stimulus){.kernel = library_kernel("decoy *"), .passes = BRANCH_PASSES};
    x86_add_choice(&branches.event, X86_GENERAL, x86_pmu.branches);
    return &branches;
}

/*
 * With edge detection, only the start of a condition counts: next to nothing for one that always
 * holds, and each branch where they retire far apart.
 */
CHECK(edge_detect, "edge-detect", "SDM 3B PERFEVTSEL.E; APM 2 PerfEvtSel.EDGE",
      CHECK_EACH | X86_THRESHOLDS)
{
    const struct stimulus *cycles = cycles_on(check);

    if (!cycles)
        return;
    expect_with(check, cycles, "percent-of-cycles-as-edges", AT_LEAST(1) | SELECTOR_EDGE,
                SHARE_NONE);
    if (x86_pmu.branches)
        expect_with(check, lone_branches(), "percent-of-lone-branches-as-edges",
                    AT_LEAST(1) | SELECTOR_EDGE, SHARE_ALL);
}

/*
 * Bits 11:8 of AMD's event code take effect. From Zen 4 on, 0x0c1 counts every retired operation,
 * and 0x1c1 only microcoded instructions, of which simple arithmetic has none.
 */
CHECK(high_code, "high-code", "APM 2 PerfEvtSel.EventSelect[11:8]", CHECK_EACH | X86_THRESHOLDS)
{
    static struct stimulus operations;

    if (x86_pmu.design != X86_AMD || x86_pmu.version < 2) {
        check_skip("it needs the events of an AMD core with PerfMonV2");
        return;
    }
    operations = (struct stimulus){.kernel = kernels_alu(), .passes = CYCLE_PASSES};
    x86_add_choice(&operations.event, X86_GENERAL, AMD_RETIRED_OPERATIONS);
    expect_with(check, &operations, "percent-of-operations-as-microcoded",
                FIELD_PUT(SELECTOR_EVENT_HIGH, 1), SHARE_NONE);
}
