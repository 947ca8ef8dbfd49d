/* Counters that take the same exact stimulus, and so can vouch for one another. */
#pragma once

#include "tests/target/portable/support.h"

/* The other live counters that have the same stimulus as this one. */
uint64_t peers_of(uint32_t counter);

/* The passes over which peers are compared: enough to show one count lost in a thousand. */
uint32_t peers_passes(const struct stimulus *stimulus);

/* The counter's growth over those passes, measured once. */
struct growth peers_growth(uint32_t counter);

/* The next peer that counts the same as this counter, or PMU_COUNTERS_MAX. */
uint32_t peers_twin(uint32_t counter);

/*
 * Ends the check, and returns false, unless its counter counts instructions exactly: an event that
 * is wrong on every counter must not be taken for a wrong edge.
 */
bool peers_need_exact_instructions(const struct check *check);
