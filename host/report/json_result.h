/* One result as JSON. docs/reports.md lists its keys. */
#pragma once

#include "host/base/json_writer.h"
#include "host/results/result.h"

/* Without `placed` it lacks the keys id and core, so that alike cores give the same text. */
void json_put_result(struct json_writer *writer, const struct result *result, bool placed);
