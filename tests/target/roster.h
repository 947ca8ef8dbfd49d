/* Which kernels can run, and the records that introduce each to the log once. */
#pragma once

#include "tests/target/series.h"

typedef bool roster_function(uint32_t number, enum arch_mode mode);

/* Logs the kernel's signature, or why it is unfit for that mode. Returns whether it is fit. */
roster_function roster_introduce;

/* The same, but any kernel that is not light is turned down with no record. */
roster_function roster_introduce_light;

/* Whether it is fit and light, with no record either way. */
roster_function roster_is_light;

/* The record of a kernel whose text is "NAME SIGNATURE". `refusal` is NULL if it is fit. */
void roster_output(uint32_t number, const char *text, const char *refusal);

/* Logs the cycles of a fit kernel, run as `like` says. */
void roster_pace(uint32_t number, const struct series_request *like);

/* Whether roster_pace() would measure that very event on that counter, which is one bit. */
bool roster_paces_with(const struct pmu_event *event, uint64_t counter);

/* Logs a series of that event as the kernel's cycles, so that they need no run of their own. */
void roster_adopt_pace(uint32_t number, const struct series *series);

/* Whether the kernel was left out because it hung. */
bool roster_has_hung(uint32_t number);
