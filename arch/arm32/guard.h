/* For each profile's trap handler: what is to become of a trap. */
#pragma once

#include "arch/arch.h"

/*
 * Returns true if a probe takes the trap, and the handler is to step over the instruction.
 * Otherwise it is to return to guard_abandon(), in the home mode.
 */
bool guard_note(struct arch_trap trap, bool can_step);

_Noreturn void guard_abandon(void);
