/* What tells one event from another in the hardware, as text to show and to compare. */
#pragma once

#include "pmu/encoder.h"

/* The code and what else selects the event: "0x11", or "0x1cd with 0x4 in MSR 0x3f6". */
const char *encoding_text(const struct pmu_event_fields *fields);

/* "any", or "0-3,6". */
const char *encoding_counters_text(uint64_t counters);
