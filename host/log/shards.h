/* The logs of a plan's shards, as one. */
#pragma once

#include "host/log/log.h"

typedef LIST(struct log) log_list;

/*
 * `merged` has what the logs have in common, and the logs as its `shards`. A shard that is missing
 * or damaged is damage. Fails on one that is repeated, or of another plan or platform.
 */
bool shards_merge(log_list logs, struct log *merged, struct error *error);
