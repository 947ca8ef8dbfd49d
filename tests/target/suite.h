/* The parts of suite_run(), for a run on several cores. */
#pragma once

#include "tests/target/platform.h"

/* Prints the start record and the plan's facts, under the number of the first core to be tested. */
void suite_begin(const struct platform *platform, uint32_t core);

/* Prints the running core's inventory, mechanics and events. */
void suite_test_core(void);
