/* The counts of one kernel at each loop length: what a slope is made of. */
#pragma once

#include "tests/target/meter.h"

struct series {
    uint64_t counters; /* where it was seen */
    uint32_t count;
    bool straight; /* the minima repeat and lie on a line, or one round met the glance */
    bool skimmed;  /* it is one level round, which only another first round can confirm */
    uint32_t passes[PLAN_LENGTHS_MAX];
    struct tally tallies[PLAN_LENGTHS_MAX];
};

struct series_request {
    const struct pmu_event *event;
    const struct kernel *kernel;
    enum arch_mode mode;
    uint32_t modes;
    bool exact;
    uint32_t glance; /* one more than the count in a pass that needs no second round, or 0 */
};

/*
 * Measures the event alone on one of `counters`. If a first round agrees with `earlier`, it only
 * adds the counter there, and leaves `series` with no counters. Returns NULL, or why not.
 */
const char *series_measure(const struct series_request *request, uint64_t counters,
                           struct series *earlier, struct series *series);

/*
 * Measures a whole group at once, in place of the request's event, and fills a series for each
 * slot. The counters must be too wide to wrap. A series that may be drifting has no counters, and
 * nor has any if it returns why it could not measure.
 */
const char *series_measure_group(const struct series_request *request, struct pmu_group *group,
                                 enum budget budget, struct series *series);

/* The one such reason that is no mishap: the kernel does not suit so narrow a counter. */
extern const char series_too_long[];

static inline bool series_is_glanced(const struct series *series)
{
    return series->straight && !tally_repeats(series->tallies);
}

/* Whether it is straight, and what the second length counts more than the first. */
static inline bool series_rise(const struct series *series, uint64_t *rise)
{
    *rise = series->tallies[1].least - series->tallies[0].least;
    return series->straight;
}

/* Whether it is straight, with that many counts a pass. */
static inline bool series_has_slope(const struct series *series, uint32_t per_pass)
{
    uint64_t rise;

    return series_rise(series, &rise) &&
           rise == (uint64_t)per_pass * (series->passes[1] - series->passes[0]);
}

/* Whether the repeats of some length differ by more than `spread`. */
bool series_varies_beyond(const struct series *series, uint64_t spread);

/* An event is measured on one counter, confirmed on a second, and a third breaks a tie. */
#define SERIES_WITNESSES 3

struct witnesses {
    uint64_t counters[SERIES_WITNESSES]; /* a bit each, and then zeros */
    uint32_t trusted; /* one more than the count in a pass that needs no second counter, or 0 */
    bool skims;       /* a round that the kernel does not move is repeated only on the second */
};

/* As series_measure() with nothing earlier, but it may end after one round if that is level. */
const char *series_skim(const struct series_request *request, uint64_t counters,
                        struct series *series);

/*
 * Measures on each counter in turn, until one agrees with the first. Returns how many of `series`
 * it filled. `*refusal` is why it ended early, or NULL.
 */
static inline uint32_t series_witness(const struct series_request *request,
                                      const struct witnesses *witnesses, struct series *series,
                                      const char **refusal)
{
    bool skims = witnesses->skims && witnesses->counters[1];
    uint32_t count = 0;

    *refusal = NULL;
    while (count < SERIES_WITNESSES && witnesses->counters[count]) {
        if (!count && skims)
            *refusal = series_skim(request, witnesses->counters[0], series);
        else
            *refusal = series_measure(request, witnesses->counters[count], count ? series : NULL,
                                      &series[count]);
        if (!series[count].counters)
            break;

        /* The level round may have been luck, so the first counter starts again. */
        if (count && series->skimmed) {
            count = 0;
            skims = false;
            continue;
        }
        if (++count == 1 && witnesses->trusted && series_has_slope(series, witnesses->trusted - 1))
            break;
    }
    return count;
}

/* Prints the record KIND KERNEL COUNTERS PASSES:LEAST[+SPREAD][?]... */
void series_output(const char *kind, const struct kernel *kernel, const struct series *series);

/* The same for a `count`. They are gathered into few records, until the flush. */
void series_output_count(const struct kernel *kernel, const struct series *series);
void series_flush(void);
