/* The one merge, for shards, retries, resumed runs and several boots alike. */
#pragma once

#include "host/log/runs.h"
#include "host/results/set.h"

/*
 * Leaves one result for each id, in which the worst verdict stands. They are in the order of their
 * cores, and a core's events precede its checks.
 */
void merge_results(result_list *results);

/* What the runs found out about each core, less the facts in which they differ. */
core_list merge_cores(const struct run_group *group);
