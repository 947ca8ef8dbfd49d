/* A run on several cores: what one core's records say is kept in a log of its own. */
#pragma once

#include "host/log/log.h"

/* Goes through a run's log and those of its other cores. */
#define FOR_EACH_CORE(each, first)                                                                 \
    for (const struct log *(each) = (first); (each); (each) = (each)->next_core)

/* The log of the core with that number, or NULL. */
const struct log *log_core(const struct log *log, uint64_t number);

/* Whether the run was to test more than one core, however far it got. */
bool log_has_cores(const struct log *log);

/* " on cpuN" in such a run, and otherwise nothing. */
const char *log_on_core(const struct log *core);

/* Why there is no PMU, if none of the cores that ran has one. */
const char *log_no_pmu(const struct log *log);
