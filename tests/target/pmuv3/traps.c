/* The controls that trap accesses to the PMU. access.c holds the rules. */
#include "tests/target/pmuv3/access.h"
#include "tests/target/pmuv3/support.h"

#define USER_CLAUSE "Arm ARM D24.5.26 PMUSERENR_EL0"
#define USER_BITS   (PMUSERENR_EN | PMUSERENR_SW | PMUSERENR_CR | PMUSERENR_ER)

static void expect_user_access(uint32_t counter, uint64_t enables)
{
    PUT(pmuserenr_el0, enables);
    expect_accesses(EL0, counter);
}

/* PMUSERENR_EL0 holds every setting of EN, SW, CR and ER. */
CHECK(user_read_back, "user-read-back", USER_CLAUSE, CHECK_ONCE)
{
    for (uint64_t enables = 0; enables <= USER_BITS; enables++) {
        PUT(pmuserenr_el0, enables);
        expect_equal("enables", enables, SYSREG_READ(pmuserenr_el0) & USER_BITS);
    }
}

/* With no enable, every access from EL0 but a read of PMUSERENR_EL0 traps, with its syndrome. */
CHECK(user_none, "user-no-access", USER_CLAUSE, EACH_COUNTER)
{
    expect_user_access(check->counter, 0);
}

/* EN opens every EL0 register. EL1's registers, and writes to PMUSERENR_EL0, stay undefined. */
CHECK(user_all, "user-full-access", USER_CLAUSE ".EN", EACH_COUNTER)
{
    expect_user_access(check->counter, PMUSERENR_EN);
}

/* SW opens PMSWINC_EL0 and nothing else. */
CHECK(user_increment, "user-increment", USER_CLAUSE ".SW", EACH_COUNTER)
{
    expect_user_access(check->counter, PMUSERENR_SW);
}

/* CR opens reads of the cycle counter and nothing else. */
CHECK(user_cycles, "user-cycle-read", USER_CLAUSE ".CR", EACH_COUNTER)
{
    expect_user_access(check->counter, PMUSERENR_CR);
}

/* ER opens PMSELR_EL0, reads of the event counters, and nothing else. */
CHECK(user_events, "user-event-read", USER_CLAUSE ".ER", EACH_COUNTER)
{
    expect_user_access(check->counter, PMUSERENR_ER);
}

/* Several enables together open just what each opens. */
CHECK(user_combined, "user-combined", USER_CLAUSE, EACH_COUNTER)
{
    for (uint64_t enables = 0; enables <= USER_BITS; enables++) {
        if (bit_count(enables) > 1)
            expect_user_access(check->counter, enables);
    }
}

/* PMUSERENR_EL0 does not limit EL1 or a higher level. */
CHECK(user_only, "user-controls-el0-only", USER_CLAUSE, EACH_COUNTER)
{
    PUT(pmuserenr_el0, 0);
    FOR_EACH_BIT (level, arch_reachable_modes() & ~ARCH_MODE_BIT(EL0))
        expect_accesses((enum arch_mode)level, check->counter);
}

/* A write that traps changes nothing. */
CHECK(user_write_dropped, "user-trapped-write", USER_CLAUSE, EACH_COUNTER)
{
    uint32_t counter = check->counter;
    uint64_t type = armpmu_read_type(counter);

    set_count(counter, sentinel(check, counter));
    PUT(pmuserenr_el0, USER_BITS & ~PMUSERENR_EN);
    FOR_EACH_ACCESS (access, access_owner_of(counter))
        access_try(access, EL0, counter, &(uint64_t){0});
    expect_equal("type", type, armpmu_read_type(counter));
    expect_equal("count", sentinel(check, counter), armpmu_read_counter(counter));
}

/* With HCR_EL2.TGE, what EL0 may not do traps to EL2 instead of EL1. */
CHECK(user_under_host, "user-trap-to-host", USER_CLAUSE, EACH_COUNTER)
{
    if (!need_level(EL2))
        return;
    if (!level_el2_is_host()) {
        check_skip("needs FEAT_VHE, without which TGE turns off the caches of EL0");
        return;
    }
    level_set_host_el0(true);
    expect_user_access(check->counter, 0);
}

static void expect_accesses_at_every_level(uint32_t counter)
{
    FOR_EACH_BIT (level, arch_reachable_modes())
        expect_accesses((enum arch_mode)level, counter);
}

/* MDCR_EL2.TPM traps every access from EL1 and EL0, unless PMUSERENR_EL0 traps it first. */
CHECK(el2_trap, "mdcr-el2-tpm", "Arm ARM D24.3.17 MDCR_EL2.TPM", EACH_COUNTER)
{
    if (!need_level(EL2))
        return;
    SET(mdcr_el2, MDCR_EL2_TPM);
    expect_accesses_at_every_level(check->counter);
    expect_user_access(check->counter, 0);
}

/* MDCR_EL2.TPM also traps what SW, CR and ER allow. */
CHECK(el2_trap_enables, "mdcr-el2-tpm-over-user", "Arm ARM D24.3.17 MDCR_EL2.TPM", EACH_COUNTER)
{
    if (!need_level(EL2))
        return;
    SET(mdcr_el2, MDCR_EL2_TPM);
    expect_user_access(check->counter, USER_BITS & ~PMUSERENR_EN);
}

/* MDCR_EL2.TPMCR traps accesses to PMCR_EL0 from EL1 and EL0, and no others. */
CHECK(el2_trap_control, "mdcr-el2-tpmcr", "Arm ARM D24.3.17 MDCR_EL2.TPMCR", CHECK_ONCE)
{
    if (!need_level(EL2))
        return;
    SET(mdcr_el2, MDCR_EL2_TPMCR);
    expect_accesses_at_every_level(ARMPMU_CYCLE);
    expect_user_access(ARMPMU_CYCLE, 0);
}

/* Each of the PMU's bits in HDFGRTR_EL2 and HDFGWTR_EL2 traps its own accesses and no others. */
CHECK(fine_grained, "fine-grained-traps", "Arm ARM D24.2 HDFGRTR_EL2, HDFGWTR_EL2", EACH_COUNTER)
{
    uint64_t tried[2] = {0};

    if (!need_level(EL2) || !need_fine_grained_traps())
        return;
    FOR_EACH_ACCESS (access, OWNER_NONE | OWNER_EVENT_COUNTER | OWNER_CYCLE_COUNTER) {
        uint64_t bit = BIT(access->fine_grained);

        if (!access->fine_grained || (tried[access->writes] & bit))
            continue;
        tried[access->writes] |= bit;
        PUT(HDFGRTR_EL2, access->writes ? 0 : bit);
        PUT(HDFGWTR_EL2, access->writes ? bit : 0);
        expect_accesses(EL1, check->counter);
        expect_accesses(EL0, check->counter);
    }
}

/* MDCR_EL3.TPM traps every access from below, unless a lower level's control traps it first. */
CHECK(el3_trap, "mdcr-el3-tpm", "Arm ARM D24.3.18 MDCR_EL3.TPM", EACH_COUNTER)
{
    if (!need_level(EL3))
        return;
    SET(mdcr_el3, MDCR_EL3_TPM);
    expect_accesses_at_every_level(check->counter);
    if (level_reachable(EL2)) {
        SET(mdcr_el2, MDCR_EL2_TPM);
        expect_accesses(EL1, check->counter);
    }
    expect_user_access(check->counter, 0);
}

/* MDCR_EL3.TPM also traps what SW, CR and ER allow. */
CHECK(el3_trap_enables, "mdcr-el3-tpm-over-user", "Arm ARM D24.3.18 MDCR_EL3.TPM", EACH_COUNTER)
{
    if (!need_level(EL3))
        return;
    SET(mdcr_el3, MDCR_EL3_TPM);
    expect_user_access(check->counter, USER_BITS & ~PMUSERENR_EN);
}

/* An access to a counter that does not exist is undefined. Without FEAT_FGT it may not trap. */
CHECK(absent_counter, "absent-counter", "Arm ARM D13.11", CHECK_ONCE)
{
    uint32_t counter = pmuv3_event_counters();
    uint32_t traps = 0;

    if (counter == ARMPMU_CYCLE) {
        check_skip("every counter exists");
        return;
    }
    FOR_EACH_ACCESS (access, OWNER_EVENT_COUNTER) {
        struct arch_trap trap = access_try(access, arch_home_mode(), counter, &(uint64_t){0});

        traps += trap.count;
        if (trap.count || level_has_fine_grained_traps())
            expect_equal(named("%s-syndrome", access->name), ESR_IL, trap.cause);
    }
    if (!traps && !level_has_fine_grained_traps())
        check_skip("no such access traps, which is allowed without FEAT_FGT");
    check_note("%u accesses trap", traps);
}
