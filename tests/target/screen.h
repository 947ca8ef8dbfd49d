/* Whether an event counts at all: a brief call of each kernel, between two reads. */
#pragma once

#include "tests/target/series.h"

/*
 * Returns those of `counters` on which the request's event moves. Each must take it alone. Unless
 * `thorough`, the kernels that fill a cache or a TLB are left out, since they cost the most by far.
 */
uint64_t screen_event(const struct series_request *request, uint64_t counters, bool thorough);
