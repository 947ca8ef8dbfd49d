/* Chained pairs of event counters. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Starts an odd counter on CHAIN. Otherwise it skips the check, and returns false. */
bool need_high_half(uint32_t counter);

/* Takes a counter across its short overflow. */
void wrap_low_word(uint32_t counter);
