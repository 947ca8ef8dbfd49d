/* What the checks of the hpm family share. They work on the counter in check->counter. */
#pragma once

#include "arch/riscv/hart.h"
#include "pmu/hpm/hpm.h"
#include "tests/target/check.h"

#define CLAUSE_MONITOR  "Priv Hardware Performance Monitor"
#define CLAUSE_CSR      "Zicsr CSR Instructions"
#define CLAUSE_OVERFLOW "Sscofpmf Count Overflow Control"

/* What cause_in() gives for an access that did not trap. No CSR access has the cause 0. */
#define NO_TRAP 0

/* Selects the stimulus's event, and leaves the counter stopped at zero. Skips if it cannot. */
bool select_stimulus(const struct check *check);

/* The same, and then starts it. */
bool start_stimulus(const struct check *check);

/* Runs the stimulus. A round adds STIMULUS_RARE_COUNTS or more, where that can be had. */
void provoke(const struct check *check, uint32_t rounds);

uint64_t counter_value(const struct check *check);

/* The bits that the counter has. */
uint64_t counter_mask(const struct check *check);

/* What the counter gains over a round of the stimulus: the less of two, since caches warm up. */
uint64_t counter_gain(const struct check *check);

/*
 * Looks beside `selector` for another that the counter keeps, and that gains between `low` and
 * `high` when it is selected afresh. Returns it or 0, and leaves the counter running on no event.
 */
uint64_t find_other_selector(const struct check *check, uint64_t selector, uint64_t low,
                             uint64_t high);

/*
 * Handlers that the image cannot see, such as a debugger's or an NMI's, add counts now and then.
 * This is true only if a symptom that they could cause shows on each of several tries.
 */
bool persists(const struct check *check, bool (*shows)(const struct check *check));

/*
 * The same for a measurement that should not exceed `high`. An excess stands if it comes again; if
 * not, the result is the least of many. A defect may show only now and then, but always alike.
 */
int64_t confirmed(int64_t (*measure)(const void *subject), const void *subject, int64_t high);

/* Runs one routine of a bank's table in a mode, and returns the cause of its trap or NO_TRAP. */
uintptr_t cause_in(enum hart_mode mode, const struct bank_table *table, uint32_t counter,
                   uintptr_t argument);

/* mconfigptr came with version 1.12 of the privileged architecture, which requires it. */
static inline bool is_at_least_version_1_12(void)
{
    return csr_exists(CSR_MCONFIGPTR);
}
