#include "tests/target/portable/share.h"

/* An inexact event is judged only when it is clearly on one side. */
#define NEARLY_NONE 12
#define MOSTLY      50
#define DOUBLE      200

/* In percent: what noise may do to an exact event in a long run that still passes. */
#define EXACT_SLACK 2

/* On RTL an inexact event need not repeat, if it has so many counts and is this close to all. */
#define CLOSE_COUNTS 32
#define CLOSE_LOW    75
#define CLOSE_HIGH   133

/* Where noise drowns a short run, longer ones are tried. */
#define LENGTHENING 16
#define PASSES_MAX  8192

/* Noise may make a long run count so many times its work, and it must not wrap the counter. */
#define NOISE_ROOM 8

#define PERCENT_MAX 10000

/* Beside so many counts, one or two may be the event's own drift, or a loop's mispredicted exit. */
#define DRIFT_COUNTS 100

struct comparison {
    struct growth alone;
    struct growth set;
    uint64_t percent;
    bool exact; /* the stimulus is */
    bool found; /* and whether it was found by trial */
};

struct growth growth_alone(uint32_t counter, const struct stimulus *stimulus, uint32_t passes,
                           enum budget budget)
{
    struct meter meter;

    if (meter_open(&meter, &stimulus->event, BIT(counter), session_own_modes()))
        return (struct growth){0};
    session.driver->start(&meter.group);

    struct workload workload = {&meter.group, stimulus->kernel, arch_home_mode(), false};
    struct growth growth = workload_growth(&workload, passes, budget);
    meter_close(&meter);
    return growth;
}

/* One quick yardstick serves every check of a counter with its own stimulus. */
static struct growth yardstick(uint32_t counter, const struct stimulus *stimulus)
{
    static int32_t kept[PMU_COUNTERS_MAX]; /* only steady ones; 0 is none */
    bool own = stimulus == check_stimulus(counter);

    if (own && kept[counter])
        return (struct growth){kept[counter], true, true};

    struct growth growth =
        growth_alone(counter, stimulus, stimulus->passes, growth_first_look(stimulus->exact));
    if (own && growth.steady && growth.counts > 0 && growth.counts <= INT32_MAX)
        kept[counter] = (int32_t)growth.counts;
    return growth;
}

static const char *measure(uint32_t counter, const struct setting *setting, uint32_t passes,
                           enum budget budget, struct growth *growth)
{
    const char *refusal = session.driver->program(setting->group);

    if (refusal)
        return refusal;

    struct pmu_group own = crowd_member(setting->group, counter);
    struct workload workload = {&own, setting->kernel, setting->mode, setting->paused};
    session.driver->start(setting->group);
    *growth = workload_growth(&workload, passes, budget);
    session.driver->release(setting->group);
    return NULL;
}

/* Rounded away from what is wanted, so that one count too many or too few shows. */
static void find_percent(struct comparison *comparison, enum share wanted)
{
    int64_t counts = comparison->set.counts;
    uint64_t whole = (uint64_t)comparison->alone.counts;
    uint64_t part = counts < 0 ? -(uint64_t)counts : (uint64_t)counts;

    if (comparison->alone.counts <= 0)
        return;
    if (counts < 0 && wanted == SHARE_ALL)
        comparison->percent = 0;
    else if (part / whole >= PERCENT_MAX / 100)
        comparison->percent = PERCENT_MAX;
    else
        comparison->percent =
            (100 * part + (wanted == SHARE_NONE || part > whole ? whole - 1 : 0)) / whole;
}

/* A leak of one count in several leaves the minima unsteady by one, far from what is wanted. */
static bool is_steady(const struct comparison *comparison, enum share wanted)
{
    int64_t excess = comparison->set.counts - (wanted == SHARE_ALL ? comparison->alone.counts : 0);
    int64_t strays = wanted == SHARE_ALL ? 1 : comparison->exact ? GROWTH_DOUBT : 0;

    /* Those can repeat their minima too. Only a longer run tells them from a leak. */
    if (excess && excess <= strays && excess >= -strays && comparison->alone.counts >= DRIFT_COUNTS)
        return false;
    return comparison->alone.steady &&
           (comparison->set.steady ||
            (comparison->set.nearly_steady && (excess > GROWTH_DOUBT || excess < -GROWTH_DOUBT)));
}

static bool is_near(const struct comparison *comparison, enum share wanted)
{
    uint64_t percent = comparison->percent;

    return comparison->alone.counts > 0 &&
           (wanted == SHARE_NONE ? percent <= NEARLY_NONE : percent >= MOSTLY && percent <= DOUBLE);
}

/*
 * No handler runs on RTL, so a count that varies there does so by itself, as with a cache that
 * evicts at random. Whether its minimum repeats is then mere luck, and says nothing of the counter.
 */
static bool is_close_on_rtl(const struct comparison *comparison, enum share wanted)
{
    uint64_t percent = comparison->percent;

    return session_is_steady() && !comparison->exact && !comparison->found &&
           comparison->alone.counts >= CLOSE_COUNTS &&
           (wanted == SHARE_NONE ? !comparison->set.counts
                                 : percent >= CLOSE_LOW && percent <= CLOSE_HIGH);
}

/* Noise that happens to give the wanted value proves nothing, except in a long run. */
static bool holds(const struct comparison *comparison, enum share wanted)
{
    return is_close_on_rtl(comparison, wanted) ||
           (is_steady(comparison, wanted) && is_near(comparison, wanted) &&
            (!comparison->exact || comparison->percent == wanted));
}

static void state(const char *what, const struct comparison *comparison, bool long_run,
                  enum share wanted)
{
    bool exact = comparison->exact;
    uint64_t percent = comparison->percent;
    bool near = exact ? percent + EXACT_SLACK >= wanted && percent <= wanted + EXACT_SLACK
                      : is_near(comparison, wanted);
    bool opposite = wanted == SHARE_NONE ? percent >= MOSTLY : percent <= NEARLY_NONE;

    /* A found event may be rarer than what unseen handlers add, however long the run is. */
    bool outweighs_noise =
        (long_run && (near || !comparison->found)) || is_close_on_rtl(comparison, wanted);

    if (comparison->alone.counts <= 0)
        check_unchecked("the counter was not seen to count");
    else if (exact && is_steady(comparison, wanted))
        expect_equal(what, wanted, percent);
    else if ((!is_steady(comparison, wanted) && !outweighs_noise) || (!near && !opposite))
        check_unchecked("too noisy to tell");
    else if (wanted == SHARE_NONE)
        expect_range(what, 0, NEARLY_NONE, percent);
    else
        expect_range(what, MOSTLY, DOUBLE, percent);
}

static uint32_t longest_passes(uint32_t counter)
{
    uint64_t mask = session_mask(counter);
    uint32_t fitting =
        (uint32_t)(mask < UINT32_MAX ? mask : UINT32_MAX) / (NOISE_ROOM * CHECK_SPIN_INSTRUCTIONS);

    return fitting < PASSES_MAX ? fitting : PASSES_MAX;
}

const char *expect_share(const struct check *check, const char *what,
                         const struct stimulus *stimulus, struct setting setting, enum share wanted)
{
    struct comparison comparison = {.alone = yardstick(check->counter, stimulus),
                                    .exact = stimulus->exact,
                                    .found = stimulus->found};
    bool can_lengthen = stimulus->kernel == kernels_alu() && setting.kernel == kernels_alu();
    uint32_t passes = stimulus->passes;
    uint32_t longest = longest_passes(check->counter);
    const char *refusal = measure(check->counter, &setting, passes,
                                  growth_first_look(stimulus->exact), &comparison.set);

    if (refusal)
        return refusal;
    find_percent(&comparison, wanted);
    for (bool retried = stimulus->exact; !holds(&comparison, wanted);) {
        comparison.alone = growth_alone(check->counter, stimulus, passes, GROWTH_THOROUGH);
        measure(check->counter, &setting, passes, GROWTH_THOROUGH, &comparison.set);
        find_percent(&comparison, wanted);
        if (is_steady(&comparison, wanted) || (can_lengthen ? passes >= longest : retried))
            break;

        /* What the last setting left in a cache or a TLB can give a minimum that never repeats. */
        retried = true;
        if (!can_lengthen)
            continue;
        passes = passes < longest / LENGTHENING ? passes * LENGTHENING : longest;
    }
    state(what, &comparison, passes >= longest, wanted);
    return NULL;
}
