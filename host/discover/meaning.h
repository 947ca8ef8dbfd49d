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
    text_list fits;      /* expressions */
    size_t kernels;      /* those that were measured, ... */
    size_t fitted;       /* ... those of them that were used to fit, ... */
    size_t held;         /* ... and the others that move the event as the fit says */
    uint64_t agreeing;   /* the counter that was fitted, and those that count as it does */
    uint64_t dissenting; /* those that count something else */
    bool one_for_one;    /* a trend that is exact wherever a signature gives its quantities */
    text_list notes;
};

/* From the counts on the lowest counter that was probed, or else on the first. */
struct meaning meaning_of(const struct bench *bench, const struct log_event *event);

/* "counts loads", "follows l1d_misses, not exactly" and so on. */
const char *meaning_text(const struct meaning *meaning);

/* Between the files that fit. */

typedef LIST(struct reading) reading_list;

/* "a, b, c and 4 more". */
const char *meaning_kernels_text(text_list names);

/* Each gives MEANING_NONE if nothing of its kind fits. The last two want the busiest first. */
struct meaning meaning_as_sum(const vocabulary *words, reading_list readings);
struct meaning meaning_as_cycles(reading_list readings);
struct meaning meaning_as_trend(const vocabulary *words, reading_list readings);

/* Whether no kernel tells the event from the cycles, however few they are. */
bool meaning_may_be_cycles(reading_list readings);
