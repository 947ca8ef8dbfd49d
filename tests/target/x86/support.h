/*
 * What the x86 checks share. Each check starts from the driver's reset(): every counter is
 * stopped and has no event, no flag is set, and CR4.PCE is clear.
 */
#pragma once

#include "arch/x86/tables.h"
#include "pmu/x86/x86.h"
#include "tests/target/portable/support.h"

/* What trap_of() gives for no trap. Nothing here divides, so the vector is free. */
#define NO_TRAP 0

/* These skip the check, and return false, where it does not apply. */
bool need_design(enum x86_design design, const char *otherwise);
bool need_global_control(void);
bool need_instructions(const struct check *check);

/* One that the library is sure to have, by a glob on "NAME SIGNATURE". */
const struct kernel *library_kernel(const char *glob);

/* Runs function(first, second, 0) in that mode. Returns the vector of its trap, or NO_TRAP. */
uint64_t trap_of(enum arch_mode mode, arch_routine *function, uintptr_t first, uintptr_t second);

/* For trap_of(). The second argument of each is the address of a uint64_t. */
arch_routine read_by_rdpmc, read_by_rdmsr, write_by_wrmsr;

/* A value for a counter that is its alone, and that any write can give it. */
uint64_t sentinel(uint32_t counter);

/* The counter as RDMSR gives it, without the bits that are undefined. */
uint64_t count_of(uint32_t counter);

/* Whether the check's counter moves while its stimulus runs. */
bool counter_moves(const struct check *check);
