/* Which kernels can run, and the records that introduce each to the log once. */
#pragma once

#include "tests/target/series.h"

/* Logs the kernel's signature, or why it is unfit for that mode. Returns whether it is fit. */
bool roster_introduce(uint32_t number, enum arch_mode mode);

/* Logs the cycles of a fit kernel, run as `like` says. */
void roster_pace(uint32_t number, const struct series_request *like);
