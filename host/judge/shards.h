/* Each shard is judged alone, so that no count is held against one from another machine. */
#pragma once

#include "host/judge/results.h"

/* Adds a shard's results and errata to the whole. */
void shards_add_report(struct report *whole, const struct report *part);

/* Once all are added: puts the results in order, and joins those that several shards gave. */
void shards_join_results(struct report *whole);
