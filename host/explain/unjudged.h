/* What a user can do about a result that is `unchecked`. */
#pragma once

#include <stdio.h>

#include "host/results/result.h"

void unjudged_print_advice(FILE *out, const struct result *result);
