/*
 * A Cortex-M's two sets of counters. Armv8.1-M lets them share their storage, and leaves each
 * UNKNOWN while the other is on, so a run tests one: the PMU if there is one.
 */
#pragma once

#include "pmu/pmu.h"

extern const struct pmu_driver cortex_m_pmu_driver, dwt_driver;

/* Turns on what both need after a cold boot. Returns NULL, or why nothing may count. */
const char *cortex_m_open_gates(void);

/* Logs those gates once they should be open. It suits a driver's `explain`. */
void cortex_m_explain(const struct pmu_observer *observer, uint32_t counter, uint32_t modes);

/* Logs the core, and those gates as they stand. */
void cortex_m_report(const struct pmu_observer *observer);
