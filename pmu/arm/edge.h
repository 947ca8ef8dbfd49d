/* The sequences that time a counter's start and stop. */
#pragma once

/* Each has this many instructions before its edge, and as many after. */
#define EDGE_RUN 256

/*
 * Arm ARM D13.2.2 lets a count be inexact where a counter is enabled or disabled, and gives no
 * figure. The runs retire about one instruction a cycle, so this allows for a long pipeline.
 */
#define EDGE_SLACK 48

#ifndef __ASSEMBLER__

#include <stdint.h>

/*
 * Each port has its own. The counter is stopped, has `bit`, and is the selected one where there is
 * a PMSELR. Each returns what it gained.
 */
uint32_t armpmu_time_start(uintptr_t bit);
uint32_t armpmu_time_stop(uintptr_t bit);

#endif
