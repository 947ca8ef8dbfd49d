/* Which results met the kernels that --random or --sequence asked for. */
#pragma once

#include "host/results/set.h"

#define GENERATED_TAKERS "an exact Counts whose quantities the generator knows"

struct generated_use {
    const char *option; /* "--random" or "--sequence"; NULL if the run asked for no such kernel */
    bool judged_any;    /* some event was judged by them */
    text_list without;  /* the names of the events that were judged without them */
};

struct generated_use generated_use_of(const struct result_set *set);

/* Whether a run that is to repeat the failure, which was just judged, has a use for that option. */
bool generated_bear_on(const struct result *failure);
