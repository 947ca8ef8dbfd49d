#pragma once

#include "host/judge/results.h"

/* Makes `unchecked` of an event that failed on one counter alone, if that counter fails a check. */
void doubts_apply(result_list *results);
