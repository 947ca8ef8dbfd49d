/* Arm's own descriptions of its cores' events, as in pmu/ of ARM-software/data. */
#pragma once

#include "host/tables/document.h"

/* Whether `root`, with its list of `events`, is one. If so, notes what it says of the core. */
bool arm_json_open(const json_t *root, const json_t *events, struct table_document *document);

/* A new object with perf's keys, or NULL for a signal that no counter can select. */
json_t *arm_json_event(json_t *event);
