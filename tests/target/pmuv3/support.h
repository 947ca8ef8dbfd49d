/*
 * What the PMUv3 checks share. Each check starts from the driver's reset(): PMCR_EL0.E, LC and LP
 * are set, EL0 has access, and no counter is enabled, reserved or prohibited.
 */
#pragma once

#include "tests/target/arm/support.h"

/* These skip the check, and return false, where it does not apply. */
bool need_version(enum pmuv3_version version);
bool need_level(enum arch_mode level);
bool need_fine_grained_traps(void);

/* The same where a debugger may lift a prohibition, as it can before FEAT_Debugv8p2. */
bool need_firm_prohibition(void);

/* The filter bits that this core implements. */
uint64_t implemented_filter_bits(void);

/* Sets MDCR_EL2.HPMN. */
void partition_at(uint32_t first_reserved);

/*
 * Puts an event counter, and those above it, in the second range and sets MDCR_EL2.HPME. Returns
 * false for counter 0 without FEAT_HPMN0, or if EL2 is out of reach.
 */
bool try_reserving(uint32_t counter);

/* The same, but it skips the check when it fails. */
bool need_reserved(uint32_t counter);
