/* What the plan and the boot arguments leave in a run. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

bool select_check(const char *name, const char *counter);

/* Only the boot arguments matter here: the host has already applied the plan's globs. */
bool select_event(const char *name);

/* The plan's globs too, for an event that they leave to some cores only. */
bool select_event_here(const char *name);

/* Asked on the boot core. */
bool select_core(uint32_t core);

/* Those of the inventory's counters that the plan allows. */
uint64_t select_counters(void);
