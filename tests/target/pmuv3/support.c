#include "tests/target/pmuv3/support.h"

#define DEBUGVER_V8P2      8
#define DBGAUTHSTATUS_SNID BITS(7, 6)

bool need_version(enum pmuv3_version version)
{
    if (pmuv3_version() >= version)
        return true;
    check_skip(version == PMUV3P1   ? "needs FEAT_PMUv3p1"
               : version == PMUV3P4 ? "needs FEAT_PMUv3p4"
               : version == PMUV3P5 ? "needs FEAT_PMUv3p5"
                                    : "needs FEAT_PMUv3p7");
    return false;
}

bool need_level(enum arch_mode level)
{
    if (!level_reachable(level))
        check_skip(level == EL3 ? "EL3 is out of reach" : "EL2 is out of reach");
    return level_reachable(level);
}

bool need_fine_grained_traps(void)
{
    if (!level_has_fine_grained_traps())
        check_skip("needs FEAT_FGT");
    return level_has_fine_grained_traps();
}

bool need_firm_prohibition(void)
{
    if (SYSREG_FIELD(id_aa64dfr0_el1, ID_AA64DFR0_DEBUGVER) >= DEBUGVER_V8P2)
        return true;

    arch_probe_begin();
    uint64_t status = SYSREG_READ(dbgauthstatus_el1);

    if (!arch_probe_end().count && (status & DBGAUTHSTATUS_SNID) != DBGAUTHSTATUS_SNID)
        return true;
    check_skip("Secure non-invasive debug may be on, and would lift the prohibition");
    return false;
}

uint64_t implemented_filter_bits(void)
{
    uint64_t bits = PMEVTYPER_P | PMEVTYPER_U | (level_exists(EL2) ? PMEVTYPER_NSH : 0);

    if (level_exists(EL3))
        bits |= PMEVTYPER_NSK | PMEVTYPER_NSU | PMEVTYPER_M;
    if (level_exists(EL3) && level_has_secure_el2())
        bits |= PMEVTYPER_SH;
    return bits;
}

void partition_at(uint32_t first_reserved)
{
    SYSREG_UPDATE(mdcr_el2, MDCR_EL2_HPMN, FIELD_PUT(MDCR_EL2_HPMN, first_reserved));
    isb();
}

bool try_reserving(uint32_t counter)
{
    if (!level_reachable(EL2) || counter == ARMPMU_CYCLE ||
        (counter == 0 && !SYSREG_FIELD(id_aa64dfr0_el1, ID_AA64DFR0_HPMN0)))
        return false;
    partition_at(counter);
    SET(mdcr_el2, MDCR_EL2_HPME);
    return true;
}

bool need_reserved(uint32_t counter)
{
    if (!need_level(EL2))
        return false;
    if (try_reserving(counter))
        return true;
    check_skip("counter 0 cannot be reserved without FEAT_HPMN0");
    return false;
}
