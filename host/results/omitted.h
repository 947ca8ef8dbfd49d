/* The image runs a check only on the counters that have what it needs, and is silent on others. */
#pragma once

#include "host/results/set.h"

/*
 * An unjudged result for each counter that a check left out, though it ran on the like of it. A
 * check that is not meant for such a counter, as one of selectors is not for a fixed one, has none.
 */
result_list omitted_checks(const struct result_set *set);
