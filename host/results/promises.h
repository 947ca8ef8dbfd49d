/*
 * A promise is a legal choice that a core's own manual makes, such as its counters' width. It is a
 * fact of the run, so that the log stands alone: its name holds a glob on the ids of checks, and
 * its value is a glob on the choice that they report.
 */
#pragma once

#include "host/results/set.h"

#define PROMISE_PREFIX "promise:"

/* The name of the observation of a broken promise. */
#define PROMISE_WHAT "promised-choice"

/* Fails a check that does not report the choice that was promised, even if it was skipped. */
struct result promises_hold(fact_list facts, struct result check);

/* The globs of the promises that concern no result, though the set's scope would include one. */
text_list promises_unused(const struct result_set *set);
