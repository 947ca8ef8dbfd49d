/* The controls that trap accesses to the PMU. */
#include "tests/target/aarch32/support.h"

#define USER_CLAUSE "Armv7 ARM PMUSERENR"

#define EN     PMUSERENR_EN
#define NEVER  0
#define ALWAYS UINT8_MAX

/* A write puts `value` there, which changes nothing that matters after the driver's reset(). */
#define ROUTINE(name, access)                                                                      \
    static void name(__attribute__((unused)) uintptr_t value,                                      \
                     __attribute__((unused)) uintptr_t second,                                     \
                     __attribute__((unused)) uintptr_t third)                                      \
    {                                                                                              \
        access;                                                                                    \
    }
#define BOTH(name, target)                                                                         \
    ROUTINE(read_##name, SYSREG_READ(target)) ROUTINE(write_##name, SYSREG_WRITE(target, value))

BOTH(pmcr, PMCR)
BOTH(pmcntenset, PMCNTENSET)
BOTH(pmcntenclr, PMCNTENCLR)
BOTH(pmovsr, PMOVSR)
BOTH(pmselr, PMSELR)
BOTH(pmccntr, PMCCNTR)
BOTH(pmxevtyper, PMXEVTYPER)
BOTH(pmxevcntr, PMXEVCNTR)
BOTH(pmuserenr, PMUSERENR)
BOTH(pmintenset, PMINTENSET)
BOTH(pmintenclr, PMINTENCLR)
ROUTINE(write_pmswinc, SYSREG_WRITE(PMSWINC, value))

struct access {
    const char *name;
    arch_routine *routine;
    uint8_t user; /* the bits of PMUSERENR that each let User mode in, or NEVER or ALWAYS */
};

#define ACCESS(direction, name, user)                                                              \
    {                                                                                              \
#direction "-" #name, direction##_##name, user                                             \
    }
#define READ_WRITE(name, reader, writer) ACCESS(read, name, reader), ACCESS(write, name, writer)

static const struct access accesses[] = {
    READ_WRITE(pmcr, EN, EN),
    READ_WRITE(pmcntenset, EN, EN),
    READ_WRITE(pmcntenclr, EN, EN),
    READ_WRITE(pmovsr, EN, EN),
    READ_WRITE(pmselr, EN | PMUSERENR_ER, EN | PMUSERENR_ER),
    READ_WRITE(pmccntr, EN | PMUSERENR_CR, EN),
    READ_WRITE(pmxevtyper, EN, EN),
    READ_WRITE(pmxevcntr, EN | PMUSERENR_ER, EN),
    READ_WRITE(pmuserenr, ALWAYS, NEVER),
    READ_WRITE(pmintenset, NEVER, NEVER),
    READ_WRITE(pmintenclr, NEVER, NEVER),
    ACCESS(write, pmswinc, EN | PMUSERENR_SW),
};

struct controls {
    uint32_t user; /* PMUSERENR */
    uint32_t hyp;  /* the trap bits of HDCR */
};

/* The mode that must take the trap, or MODE_USR for none. */
static enum arch_mode trap_target(const struct access *access, enum arch_mode mode,
                                  struct controls controls)
{
    bool is_pmcr = access->routine == read_pmcr || access->routine == write_pmcr;

    if (mode == MODE_USR && access->user != ALWAYS && !(controls.user & access->user))
        return MODE_SVC;
    if (mode != MODE_HYP && ((controls.hyp & HDCR_TPM) || (is_pmcr && controls.hyp)))
        return MODE_HYP;
    return MODE_USR;
}

static struct arch_trap try_access(const struct access *access, enum arch_mode mode,
                                   struct controls controls)
{
    uint32_t partition = controls.hyp ? aarch32_read_hdcr() : 0;

    PUT(PMSELR, 0);
    PUT(PMUSERENR, controls.user);
    if (controls.hyp)
        aarch32_write_hdcr(partition | controls.hyp);
    arch_probe_begin();
    arch_run_in(mode, access->routine, 0, 0, 0);

    struct arch_trap trap = arch_probe_end();
    if (controls.hyp)
        aarch32_write_hdcr(partition);
    return trap;
}

static void expect_accesses(enum arch_mode mode, struct controls controls)
{
    for (const struct access *access = accesses; access < accesses + ARRAY_SIZE(accesses);
         access++) {
        enum arch_mode target = trap_target(access, mode, controls);
        struct arch_trap trap = try_access(access, mode, controls);
        const char *from = arch_mode_name(mode);

        if (!expect_equal(named("%s-%s-trap-level", from, access->name), target, trap.to))
            continue;
        if (target == MODE_SVC)
            expect_equal(named("%s-%s-vector", from, access->name), VECTOR_UNDEFINED, trap.cause);
        if (target == MODE_HYP)
            expect_equal(named("%s-%s-class", from, access->name), HSR_EC_MCR_MRC,
                         FIELD_GET(HSR_EC, trap.cause));
    }
}

/* Some of the accesses are to counter 0. */
#define WITH_EVENT_COUNTERS (CHECK_ONCE | PMU_PROGRAMMABLE)

/* With PMUSERENR clear, every access from User mode but a read of PMUSERENR is undefined. */
CHECK(user_none, "user-no-access", USER_CLAUSE, WITH_EVENT_COUNTERS)
{
    expect_accesses(MODE_USR, (struct controls){0});
}

/* EN opens all to User mode but the interrupt enables, and writes to PMUSERENR. */
CHECK(user_all, "user-full-access", USER_CLAUSE ".EN", WITH_EVENT_COUNTERS)
{
    expect_accesses(MODE_USR, (struct controls){.user = EN});
}

/* From PMUv3 on, SW, CR and ER each open their own few accesses and no others. */
CHECK(user_some, "user-partial-access", "Arm ARM PMUSERENR.SW, CR, ER", WITH_EVENT_COUNTERS)
{
    if (need_version(PERFMON_V3))
        FOR_EACH_BIT (bit, PMUSERENR_SW | PMUSERENR_CR | PMUSERENR_ER)
            expect_accesses(MODE_USR, (struct controls){.user = (uint32_t)BIT(bit)});
}

/* PMUSERENR does not limit a privileged mode. */
CHECK(user_only, "user-controls-pl0-only", USER_CLAUSE, WITH_EVENT_COUNTERS)
{
    FOR_EACH_BIT (mode, arch_reachable_modes() & ~ARCH_MODE_BIT(MODE_USR))
        expect_accesses((enum arch_mode)mode, (struct controls){0});
}

static void expect_hyp_traps(uint32_t bit)
{
    if (need_hyp())
        FOR_EACH_BIT (mode, arch_reachable_modes())
            expect_accesses((enum arch_mode)mode, (struct controls){EN, bit});
}

/* HDCR.TPM traps to Hyp mode every access from below that is not undefined. */
CHECK(hyp_trap, "hdcr-tpm", "Armv7 ARM HDCR.TPM", WITH_EVENT_COUNTERS)
{
    expect_hyp_traps(HDCR_TPM);
}

/* HDCR.TPMCR traps accesses to PMCR from below, and no others. */
CHECK(hyp_trap_control, "hdcr-tpmcr", "Armv7 ARM HDCR.TPMCR", WITH_EVENT_COUNTERS)
{
    expect_hyp_traps(HDCR_TPMCR);
}
