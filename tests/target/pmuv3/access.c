#include "tests/target/pmuv3/access.h"

#include "tests/target/pmuv3/support.h"

#define ROUTINE(name)                                                                              \
    static void name(__attribute__((unused)) uintptr_t counter,                                    \
                     __attribute__((unused)) uintptr_t value,                                      \
                     __attribute__((unused)) uintptr_t result)
#define READER(name)                                                                               \
    ROUTINE(read_##name)                                                                           \
    {                                                                                              \
        *(uint64_t *)result = SYSREG_READ(name);                                                   \
    }
#define WRITER(name)                                                                               \
    ROUTINE(write_##name)                                                                          \
    {                                                                                              \
        PUT(name, value);                                                                          \
    }
#define BOTH(name) READER(name) WRITER(name)

BOTH(pmcr_el0)
BOTH(pmcntenset_el0)
BOTH(pmcntenclr_el0)
BOTH(pmovsset_el0)
BOTH(pmovsclr_el0)
BOTH(pmintenset_el1)
BOTH(pmintenclr_el1)
BOTH(pmselr_el0)
BOTH(pmuserenr_el0)
BOTH(pmxevcntr_el0)
BOTH(pmxevtyper_el0)
READER(pmceid0_el0)
READER(pmceid1_el0)
READER(PMMIR_EL1)
WRITER(pmswinc_el0)

ROUTINE(read_count)
{
    *(uint64_t *)result = armpmu_read_counter((uint32_t)counter);
}

ROUTINE(write_count)
{
    set_count((uint32_t)counter, value);
}

ROUTINE(read_type)
{
    *(uint64_t *)result = armpmu_read_type((uint32_t)counter);
}

ROUTINE(write_type)
{
    set_type((uint32_t)counter, value);
}

#define EN          PMUSERENR_EN
#define UNDEFINED   ACCESS_USER_UNDEFINED
#define NUMBER(bit) (uint8_t)((bit) ? __builtin_ctzll(bit) : 0)

#define READ(name, routine, owner, user, bit)                                                      \
    {                                                                                              \
        "read-" name, read_##routine, OWNER_##owner, false, user, NUMBER(bit)                      \
    }
#define WRITE(name, routine, owner, user, bit)                                                     \
    {                                                                                              \
        "write-" name, write_##routine, OWNER_##owner, true, user, NUMBER(bit)                     \
    }
#define READ_WRITE(...) READ(__VA_ARGS__), WRITE(__VA_ARGS__)

static const struct access accesses[] = {
    READ("pmcr", pmcr_el0, NONE, EN, 0),
    WRITE("pmcr", pmcr_el0, NONE, EN, HDFGWTR_PMCR),
    READ_WRITE("pmcntenset", pmcntenset_el0, NONE, EN, HDFGXTR_PMCNTEN),
    READ_WRITE("pmcntenclr", pmcntenclr_el0, NONE, EN, HDFGXTR_PMCNTEN),
    READ_WRITE("pmovsset", pmovsset_el0, NONE, EN, HDFGXTR_PMOVS),
    READ_WRITE("pmovsclr", pmovsclr_el0, NONE, EN, HDFGXTR_PMOVS),
    READ_WRITE("pmintenset", pmintenset_el1, NONE, UNDEFINED, HDFGXTR_PMINTEN),
    READ_WRITE("pmintenclr", pmintenclr_el1, NONE, UNDEFINED, HDFGXTR_PMINTEN),
    READ_WRITE("pmselr", pmselr_el0, NONE, EN | PMUSERENR_ER, HDFGXTR_PMSELR),
    READ("pmuserenr", pmuserenr_el0, NONE, ACCESS_USER_ALWAYS, HDFGXTR_PMUSERENR),
    WRITE("pmuserenr", pmuserenr_el0, NONE, UNDEFINED, HDFGXTR_PMUSERENR),
    READ("pmceid0", pmceid0_el0, NONE, EN, HDFGRTR_PMCEIDN),
    READ("pmceid1", pmceid1_el0, NONE, EN, HDFGRTR_PMCEIDN),
    READ("pmmir", PMMIR_EL1, NONE, UNDEFINED, HDFGRTR_PMMIR),
    WRITE("pmswinc", pmswinc_el0, NONE, EN | PMUSERENR_SW, HDFGWTR_PMSWINC),

    READ("pmevcntr", count, EVENT_COUNTER, EN | PMUSERENR_ER, HDFGXTR_PMEVCNTRN),
    WRITE("pmevcntr", count, EVENT_COUNTER, EN, HDFGXTR_PMEVCNTRN),
    READ("pmxevcntr", pmxevcntr_el0, EVENT_COUNTER, EN | PMUSERENR_ER, HDFGXTR_PMEVCNTRN),
    WRITE("pmxevcntr", pmxevcntr_el0, EVENT_COUNTER, EN, HDFGXTR_PMEVCNTRN),
    READ_WRITE("pmevtyper", type, EVENT_COUNTER, EN, HDFGXTR_PMEVTYPERN),
    READ_WRITE("pmxevtyper", pmxevtyper_el0, EVENT_COUNTER, EN, HDFGXTR_PMEVTYPERN),

    READ("pmccntr", count, CYCLE_COUNTER, EN | PMUSERENR_CR, HDFGXTR_PMCCNTR),
    WRITE("pmccntr", count, CYCLE_COUNTER, EN, HDFGXTR_PMCCNTR),
    READ_WRITE("pmccfiltr", type, CYCLE_COUNTER, EN, HDFGXTR_PMCCFILTR),
    READ_WRITE("pmxevtyper", pmxevtyper_el0, CYCLE_COUNTER, EN, HDFGXTR_PMEVTYPERN),
};

const struct access *access_next(const struct access *previous, uint32_t owners)
{
    for (const struct access *access = previous ? previous + 1 : accesses;
         access < accesses + ARRAY_SIZE(accesses); access++) {
        if ((access->owner & owners) &&
            (access->routine != read_PMMIR_EL1 || pmuv3_version() >= PMUV3P4))
            return access;
    }
    return NULL;
}

enum access_owner access_owner_of(uint32_t counter)
{
    return counter == ARMPMU_CYCLE ? OWNER_CYCLE_COUNTER : OWNER_EVENT_COUNTER;
}

struct arch_trap access_try(const struct access *access, enum arch_mode level, uint32_t counter,
                            uint64_t *value)
{
    PUT(pmselr_el0, counter);
    arch_probe_begin();
    arch_run_in(level, access->routine, counter, *value, (uintptr_t)value);
    return arch_probe_end();
}

static bool el2_traps(const struct access *access)
{
    uint64_t control = SYSREG_READ(mdcr_el2);
    bool is_pmcr = access->routine == read_pmcr_el0 || access->routine == write_pmcr_el0;

    if ((control & MDCR_EL2_TPM) || (is_pmcr && (control & MDCR_EL2_TPMCR)))
        return true;
    if (!access->fine_grained || !level_has_fine_grained_traps() ||
        (SYSREG_READ(hcr_el2) & HCR_TGE))
        return false;
    return (access->writes ? SYSREG_READ(HDFGWTR_EL2) : SYSREG_READ(HDFGRTR_EL2)) &
           BIT(access->fine_grained);
}

/* The order of the tests in each register's pseudocode. EL0 means no trap. */
static enum arch_mode trap_target(const struct access *access, enum arch_mode level)
{
    bool el2 = level_el2_enabled();

    if (level == EL0 && access->user != ACCESS_USER_ALWAYS &&
        !(SYSREG_READ(pmuserenr_el0) & access->user))
        return el2 && (SYSREG_READ(hcr_el2) & HCR_TGE) ? EL2 : EL1;
    if (level < EL2 && el2 && el2_traps(access))
        return EL2;
    if (level < EL3 && level_reachable(EL3) && (SYSREG_READ(mdcr_el3) & MDCR_EL3_TPM))
        return EL3;
    return EL0;
}

/* The syndrome repeats the instruction's fields, in another order. */
static uint64_t syndrome_of(uint32_t instruction)
{
    static const struct {
        uint32_t in_instruction;
        uint32_t in_syndrome;
    } fields[] = {
        {BITS(20, 19), BITS(21, 20)}, /* Op0 */
        {BITS(7, 5), BITS(19, 17)},   /* Op2 */
        {BITS(18, 16), BITS(16, 14)}, /* Op1 */
        {BITS(15, 12), BITS(13, 10)}, /* CRn */
        {BITS(4, 0), BITS(9, 5)},     /* Rt */
        {BITS(11, 8), BITS(4, 1)},    /* CRm */
        {BIT(21), BIT(0)},            /* Direction */
    };
    uint64_t syndrome = FIELD_PUT(ESR_EC, EC_SYSTEM_REGISTER) | ESR_IL;

    for (size_t index = 0; index < ARRAY_SIZE(fields); index++) {
        syndrome |= FIELD_PUT(fields[index].in_syndrome,
                              FIELD_GET(fields[index].in_instruction, instruction));
    }
    return syndrome;
}

void expect_accesses(enum arch_mode level, uint32_t counter)
{
    uint64_t user = SYSREG_READ(pmuserenr_el0);
    uint64_t control = SYSREG_READ(pmcr_el0);

    FOR_EACH_ACCESS (access, OWNER_NONE | access_owner_of(counter)) {
        enum arch_mode target = trap_target(access, level);
        bool undefined = level == EL0 && access->user == ACCESS_USER_UNDEFINED;
        uint64_t value = access->routine == write_pmcr_el0 ? control : 0;
        struct arch_trap trap = access_try(access, level, counter, &value);

        PUT(pmuserenr_el0, user);
        if (!expect_equal(named("el%u-%s-trap-level", level, access->name), target, trap.to) ||
            !trap.count)
            continue;
        expect_equal(named("el%u-%s-syndrome", level, access->name),
                     undefined ? ESR_IL : syndrome_of(*(const uint32_t *)trap.address), trap.cause);
    }
}
