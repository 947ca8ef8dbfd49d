/* What an event seems to count, from its counts alone. docs/discover.md states the method. */
#pragma once

#include "host/judge/bench.h"

/* Those before MEANING_PACE are fits that held-out kernels confirm. */
enum meaning_kind {
    MEANING_EXACT,       /* a sum of quantities */
    MEANING_CYCLES,      /* the cycles, or a whole multiple of them */
    MEANING_SEVERAL,     /* no kernel tells some fits of those two kinds apart */
    MEANING_TREND,       /* it rises and falls with one of the fits */
    MEANING_PACE,        /* it is the counter that gives the kernels' cycles */
    MEANING_UNCONFIRMED, /* something fits, but no other kernel could test it */
    MEANING_NONE,
};

struct meaning {
    enum meaning_kind kind;
    text_list fits;   /* expressions */
    size_t fitted;    /* the kernels that were used to fit ... */
    size_t held;      /* ... and the others, which agree */
    bool one_for_one; /* a trend that is exact wherever a signature gives its quantities */
    text_list notes;
};

/* From the counts on the counter that was probed, or else on the first. */
struct meaning meaning_of(const struct bench *bench, const struct log_event *event);

/* "counts loads", "follows l1d_misses, not exactly" and so on. */
const char *meaning_text(const struct meaning *meaning);

/* Between the files that fit. */

typedef LIST(struct reading) reading_list;

/* Each gives MEANING_NONE if nothing of its kind fits. The last two want the busiest first. */
struct meaning meaning_as_sum(const vocabulary *words, reading_list readings);
struct meaning meaning_as_cycles(reading_list readings);
struct meaning meaning_as_trend(const vocabulary *words, reading_list readings);
