/* One of N parts of a plan. docs/labs.md describes them. */
#pragma once

#include "host/base/shard.h"
#include "host/plan/plan.h"

/* Narrows a finished plan for `image` to the shard, and adds the facts by which shards are merged.
 */
bool plan_shard(struct host_plan *plan, struct shard shard, struct bytes image,
                struct error *error);
