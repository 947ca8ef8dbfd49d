/* Whether an event counts at all: a brief call of each kernel, between two reads. */
#pragma once

#include "tests/target/roster.h"

/* Returns those of `counters` on which the event moves. Each must take it alone. */
uint64_t screen_event(const struct series_request *request, uint64_t counters,
                      roster_function *admits);
