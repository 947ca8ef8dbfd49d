#include "tests/target/series.h"

#include "arch/bits.h"

#define SERIES_IN_A_SETTING 8

#define PILOT_CALLS  2
#define PILOT_PASSES 2

/* Enough for a drift of one count in a thousand to stand clear, and a limit on the cost. */
#define DRIFT_COUNTS      8192
#define DRIFT_LENGTHENING 32

#define WEIGHTY_COUNTS     128
#define WEIGHTY_SHORTENING 4

/* One pass of a generated kernel is as long as several of the library's. */
#define BRIEF_GENERATED_PASSES 3

/* For a path that a steady plan seldom takes, whose registers the others would save and restore. */
#define APART __attribute__((noinline))

const char series_too_long[] = "even its shortest runs could wrap the counter unseen";

static uint64_t ceiling(const struct pmu_group *group)
{
    return session.driver->ceiling ? session.driver->ceiling(group) : 0;
}

/* Halves the plan's lengths until the longest is at most `limit`, keeping them apart. */
static void choose_lengths(struct series *series, uint64_t limit)
{
    const struct plan_settings *settings = &session.platform->plan->settings;
    uint32_t halvings = 0;

    series->skimmed = false;
    series->count = settings->length_count;
    while (settings->lengths[series->count - 1] >> halvings > limit && halvings < 31)
        halvings++;
    for (uint32_t index = 0, previous = 0; index < series->count; index++) {
        uint32_t passes = settings->lengths[index] >> halvings;

        series->passes[index] = previous = passes > previous ? passes : previous + 1;
        series->tallies[index].hits = 0;
    }
}

static uint32_t longest_wanted(const struct kernel *kernel)
{
    const struct plan_settings *settings = &session.platform->plan->settings;
    uint32_t planned = settings->lengths[settings->length_count - 1];
    uint32_t longest = settings->brief && !kernel->text ? BRIEF_GENERATED_PASSES : kernel->longest;

    return longest && longest < planned ? longest : planned;
}

/* A plain loop whose passes each count so much shows its slope in a quarter of the passes. */
static bool is_weighty(const struct kernel *kernel, uint64_t per_pass)
{
    return session_is_steady() && kernel->text && !kernel->prepare && per_pass > WEIGHTY_COUNTS;
}

/* Two short calls warm the kernel up, and show how long it may run without a wrap. */
APART static const char *warm_up(const struct series_request *request,
                                 const struct pmu_group *group, struct series *series)
{
    uint64_t limit = longest_wanted(request->kernel);
    uint64_t room = meter_mask(group) / 4;
    uint64_t count = 0;

    for (uint32_t call = 0; call < PILOT_CALLS; call++) {
        const char *refusal = kernels_ready(request->kernel, PILOT_PASSES);

        if (refusal)
            return refusal;
        count = meter_count(group, request->mode);
    }

    /* A count this high is a wrap already, or a counter that ran backwards: no guide. */
    uint64_t per_pass = count / PILOT_PASSES + 1;
    if (count < room && is_weighty(request->kernel, per_pass))
        limit = (limit + WEIGHTY_SHORTENING - 1) / WEIGHTY_SHORTENING;
    if (count < room && (per_pass > UINT32_MAX || per_pass * limit > room))
        limit = room / per_pass < limit ? room / per_pass : limit;
    if (ceiling(group)) {
        uint64_t fitting = meter_mask(group) / (ceiling(group) / PILOT_PASSES + 1);

        limit = fitting < limit ? fitting : limit;
    }
    choose_lengths(series, limit);
    return NULL;
}

/* Or may seem to: the host takes a count in the upper half of the range for one. */
static bool may_hide_a_wrap(const struct pmu_group *group, uint64_t count)
{
    uint64_t most = ceiling(group);

    return most && (most > count + meter_mask(group) || count > meter_mask(group) / 2);
}

/* What each run needs, looked up once, since a simulator pays for each cycle. */
struct sampler {
    const struct pmu_group *group;
    const struct kernel *kernel;
    uint64_t (*read)(uint32_t);
    uint64_t mask;
    uint32_t counter;
    enum arch_mode mode;
    bool narrow;
};

static const char *take_round(struct sampler sampler, struct series *series)
{
    for (uint32_t index = 0; index < series->count; index++) {
        const char *refusal = kernels_ready(sampler.kernel, series->passes[index]);

        if (refusal)
            return refusal;

        uint64_t count = meter_lap(sampler.read, sampler.counter, sampler.mode) & sampler.mask;
        if (sampler.narrow && may_hide_a_wrap(sampler.group, count))
            return series_too_long;
        tally_add(&series->tallies[index], count);
    }
    return NULL;
}

/* The host decides what the counts mean. This only decides whether more rounds could help. */
APART static bool settle(struct series *series, bool exact)
{
    const struct tally *tallies = series->tallies;
    const uint32_t *passes = series->passes;

    series->straight = false;
    for (uint32_t index = 0; index < series->count; index++)
        if (!tally_repeats(&tallies[index]))
            return false;
    for (uint32_t index = 2; index < series->count; index++)
        if ((tallies[index].least - tallies[0].least) * (passes[1] - passes[0]) !=
            (tallies[1].least - tallies[0].least) * (passes[index] - passes[0]))
            return !exact;
    series->straight = true;

    /* Heavy noise can draw a line in two rounds, but seldom one of whole counts a pass. */
    uint64_t rise = tallies[1].least - tallies[0].least;
    return !exact || !rise || rise % (passes[1] - passes[0]) == 0;
}

/* Whether every length of a single round has that many counts a pass, beside the same overhead. */
static bool meets_glance(const struct series *series, uint32_t per_pass)
{
    uint64_t overhead = series->tallies[0].least - (uint64_t)per_pass * series->passes[0];

    for (uint32_t index = 1; index < series->count; index++)
        if (series->tallies[index].least != overhead + (uint64_t)per_pass * series->passes[index])
            return false;
    return true;
}

APART static bool agrees(const struct series *earlier, const struct series *series, bool exact)
{
    for (uint32_t index = 0; index < series->count; index++) {
        const struct tally *tally = &earlier->tallies[index];
        uint64_t count = series->tallies[index].least;
        uint64_t slack = exact ? 0 : tally->least / 16;

        if (earlier->passes[index] != series->passes[index] || count + slack < tally->least ||
            count > (exact ? tally->least : tally->most) + slack)
            return false;
    }
    return true;
}

/* Where most rounds agree, the others were struck by noise, and must not widen the spread. */
static void drop_strays(struct series *series)
{
    for (struct tally *tally = series->tallies; tally < series->tallies + series->count; tally++)
        if (tally_is_nearly_confirmed(tally))
            tally->most = tally->least + (tally->near_hits > 0);
}

static const char *take_enough(const struct series_request *request, const struct pmu_group *group,
                               struct series *earlier, struct series *series)
{
    struct sampler sampler = {.group = group,
                              .kernel = request->kernel,
                              .read = session.driver->read,
                              .mask = meter_mask(group),
                              .counter = group->slots->counter,
                              .mode = request->mode,
                              .narrow = session.driver->ceiling};

    /* A length is not decided by itself, but by lying on a line with the others. */
    struct repeat repeat = {request->exact ? BUDGET_SOME : BUDGET_FEW};

    do {
        const char *refusal = take_round(sampler, series);

        if (refusal)
            return refusal;

        /* One round can agree with an earlier series, but it takes two for a minimum to repeat. */
        if (earlier && (!repeat.rounds || !earlier->skimmed) &&
            agrees(earlier, series, request->exact)) {
            earlier->counters |= series->counters;
            series->counters = 0;
            return NULL;
        }
        if (request->glance && !earlier && !repeat.rounds &&
            meets_glance(series, request->glance - 1)) {
            series->straight = true;
            return NULL;
        }
    } while (repeat_again(&repeat, repeat.rounds && settle(series, request->exact)));
    if (repeat_is_spent(&repeat))
        drop_strays(series);
    return NULL;
}

bool series_varies_beyond(const struct series *series, uint64_t spread)
{
    for (const struct tally *tally = series->tallies; tally < series->tallies + series->count;
         tally++)
        if (tally->most != tally->least && tally->most - tally->least > spread)
            return true;
    return false;
}

/*
 * On a wide counter a short plan does without the warm-up, for as long as no count has varied. The
 * first series that does is taken again with one, so none that is kept shows a cold start. On RTL
 * the caches make cycles vary but not exact counts, so a steady plan follows the two apart.
 */
static const char *take_series(const struct series_request *request, const struct pmu_group *group,
                               struct series *earlier, struct series *series)
{
    static bool varied[2];
    bool *has_varied = &varied[session_is_steady() && request->exact];
    bool cold =
        session.platform->plan->settings.brief && !*has_varied && meter_mask(group) > UINT32_MAX;

    for (;; cold = false) {
        const char *refusal = NULL;

        if (cold)
            choose_lengths(series, longest_wanted(request->kernel));
        else
            refusal = warm_up(request, group, series);
        refusal = refusal ?: take_enough(request, group, earlier, series);
        if (refusal || !cold || !series->counters || series_is_glanced(series) ||
            !series_varies_beyond(series, 0))
            return refusal;
        *has_varied = true;
    }
}

/* An exact count that varies by just one may be drifting. */
static bool may_drift(const struct series_request *request, const struct series *series)
{
    uint64_t counts = series->tallies[series->count - 1].most;

    return request->exact && counts >= DRIFT_COUNTS / DRIFT_LENGTHENING && counts < DRIFT_COUNTS &&
           !request->kernel->longest && series_varies_beyond(series, 0) &&
           !series_varies_beyond(series, 1);
}

/* Longer runs replace such a series, if they are as calm. */
APART static void look_for_drift(const struct series_request *request,
                                 const struct pmu_group *group, struct series *series)
{
    uint64_t counts = series->tallies[series->count - 1].most;

    if (!may_drift(request, series) || meter_mask(group) < UINT16_MAX)
        return;

    struct series longer = {.counters = series->counters, .count = series->count};
    for (uint32_t index = 0; index < series->count; index++)
        longer.passes[index] = series->passes[index] * (DRIFT_COUNTS / (uint32_t)counts + 1);
    if (!take_enough(request, group, NULL, &longer) && !series_varies_beyond(&longer, 1))
        *series = longer;
}

/*
 * Setting a timer costs an emulator as much as a short series, so several share a setting. One
 * does not serve after a kernel that may have masked the alarm, or moved its timer, as a generated
 * one may.
 */
static void renew_alarm(const struct kernel *kernel)
{
    static uint32_t left;

    if (!left--) {
        alarm_restart();
        left = SERIES_IN_A_SETTING - 1;
    }
    if (!kernel->text ||
        (kernel->needs & (KERNEL_NEEDS_PRIVILEGE | KERNEL_NEEDS_FIRMWARE | KERNEL_NEEDS_TIMER)))
        left = 0;
}

const char *series_measure(const struct series_request *request, uint64_t counters,
                           struct series *earlier, struct series *series)
{
    struct meter meter;

    renew_alarm(request->kernel);

    const char *refusal = meter_open(&meter, request->event, counters, request->modes);
    if (!refusal) {
        series->counters = BIT(meter.slot.counter);
        session.driver->start(&meter.group);
        refusal = take_series(request, &meter.group, earlier, series);
        if (!refusal && series->counters && !series_is_glanced(series))
            look_for_drift(request, &meter.group, series);
        meter_close(&meter);
    }
    if (refusal)
        series->counters = 0;
    return refusal;
}

/* The harness adds the same to an exact count in most kernels, so the last such level is tried. */
const char *series_skim(const struct series_request *request, uint64_t counters,
                        struct series *series)
{
    static uint64_t level;
    struct series still = {.straight = true};
    uint64_t rise;

    choose_lengths(&still, longest_wanted(request->kernel));
    still.skimmed = true;
    for (uint32_t index = 0; index < still.count; index++)
        tally_add(&still.tallies[index], request->exact ? level : 0);

    const char *refusal = series_measure(request, counters, &still, series);
    if (still.counters)
        *series = still;
    else if (!refusal && request->exact && series_rise(series, &rise) && !rise)
        level = series->tallies[0].least;
    return refusal;
}

/* One copy of it serves all, so that it adds the same to every count of a slot. */
__attribute__((noinline)) static void lap_group(const struct pmu_group *group, enum arch_mode mode,
                                                uint64_t *counts)
{
    for (uint32_t slot = 0; slot < group->count; slot++)
        counts[slot] = session.driver->read(group->slots[slot].counter);
    kernels_call(mode);
    for (uint32_t slot = 0; slot < group->count; slot++)
        counts[slot] = session.driver->read(group->slots[slot].counter) - counts[slot];
}

/* A series that has settled takes no more rounds, just as when it is alone. */
static const char *take_group(const struct series_request *request, const struct pmu_group *group,
                              enum budget budget, struct series *series)
{
    struct repeat repeat = {budget};
    uint64_t open = BIT(group->count) - 1;
    uint64_t counts[PMU_GROUP_MAX];
    const char *refusal;

    for (uint32_t call = 0; call < PILOT_CALLS; call++) {
        if ((refusal = kernels_ready(request->kernel, PILOT_PASSES)))
            return refusal;
        lap_group(group, request->mode, counts);
    }
    do {
        for (uint32_t index = 0; index < series->count; index++) {
            if ((refusal = kernels_ready(request->kernel, series->passes[index])))
                return refusal;
            lap_group(group, request->mode, counts);
            FOR_EACH_BIT (slot, open)
                tally_add(&series[slot].tallies[index],
                          counts[slot] & session_mask(group->slots[slot].counter));
        }
        FOR_EACH_BIT (slot, repeat.rounds ? open : 0)
            if (settle(&series[slot], request->exact))
                open &= ~BIT(slot);
    } while (repeat_again(&repeat, !open));
    FOR_EACH_BIT (slot, open)
        drop_strays(&series[slot]);
    return NULL;
}

const char *series_measure_group(const struct series_request *request, struct pmu_group *group,
                                 enum budget budget, struct series *series)
{
    for (uint32_t slot = 0; slot < group->count; slot++)
        choose_lengths(&series[slot], longest_wanted(request->kernel));
    renew_alarm(request->kernel);

    const char *refusal = session.driver->program(group);
    if (!refusal) {
        session.driver->start(group);
        refusal = take_group(request, group, budget, series);
        session.driver->release(group);
    }
    for (uint32_t slot = 0; slot < group->count; slot++) {
        bool is_kept = !refusal && !may_drift(request, &series[slot]);

        series[slot].counters = is_kept ? BIT(group->slots[slot].counter) : 0;
    }
    return refusal;
}
