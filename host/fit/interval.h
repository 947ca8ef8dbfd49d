/* The judge's one rule for noise: an interval for the true count, against an expectation. */
#pragma once

#include "host/expect/signature.h"
#include "host/log/log.h"

enum fit {
    FIT_HOLDS,
    FIT_UNCLEAR, /* noise could explain the difference */
    FIT_BROKEN
};

/* Counts in a pass. The true count lies between `low` and `high`, as docs/noise.md explains. */
struct interval {
    double low;
    double best;
    double high;
};

/* An expectation with its tolerance. `far` includes `near`. */
struct limits {
    struct amount near;
    struct amount far;
};

/* It holds if the best estimate is near, and is broken if the whole interval is beyond far. */
enum fit interval_fit(struct interval interval, struct limits limits);

/* What may have raised every repeat of a series alike, so that its spread does not show it. */
struct exposure {
    double handled; /* what frequent unseen handlers may have added to each pass */
    bool timed;     /* it may count time, which a slower core stretches more than it does work */
    double ticks;   /* how often a timer may have interrupted each pass */
    double hidden;  /* the counts that a few disturbances may have added to every round */
};

#define EXPOSURE_NONE ((struct exposure){0})

struct interval interval_of(const struct log_series *series, struct exposure exposure);

/* An exact count is a claim about each length, so each is compared, and the worst fit stands. */
enum fit interval_fit_exactly(const struct log_series *series, struct exposure exposure,
                              struct amount expected);

/* How much the repeats differ in a pass, which shows how much a handler adds. */
double interval_noise(const struct log_series *series);

/* The largest difference between two repeats of one length. */
double interval_spread(const struct log_series *series);
