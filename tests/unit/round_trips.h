/* What one side of the wire writes, the other reads. Shared by the seeded tests and the fuzzer. */
#pragma once

#include "tests/unit/dice.h"

/* Each draws one case, and returns NULL or the condition that did not hold. */
const char *plan_round_trip(struct dice *dice);
const char *record_round_trip(struct dice *dice);

#define HOLDS(condition)                                                                           \
    do {                                                                                           \
        if (!(condition))                                                                          \
            return #condition;                                                                     \
    } while (0)
