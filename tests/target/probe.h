/* Runs every kernel on an event, for the host to fit what it counts. No verdict rests on this. */
#pragma once

#include "tests/target/series.h"

/* In both, `like` says where the kernels run and where counting is on. */

/* For an event that missed a forecast on that counter. It gets the light kernels that it has not
 * had. */
void probe_astray(const struct plan_event *event, uint64_t counter,
                  const struct series_request *like);

/* For a PLAN_EVENT_UNKNOWN, which leaves no record if it is silent or refused. Its records may
 * wait. */
void probe_unknown(const struct plan_event *event, const struct series_request *like);

/* Measures and prints the codes that still wait. */
void probe_finish(void);
