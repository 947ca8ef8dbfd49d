/*
 * When `discover` screens a code, it goes on every counter that takes it, and each kernel runs for
 * four passes. Kernels with a large footprint are left out of this, unless `--full` is given: use
 * it for events that only an eviction moves, such as write-backs from a large cache.
 *
 * A silent code prints nothing. One that counts adds a record for each kernel, about 7 KB on
 * AArch64. The default sweep of Ibex takes about 10 million cycles.
 *
 * A code that a core does not implement may count anything: Armv8.0 leaves that UNPREDICTABLE for
 * the implementation's own range. So a code that is `missing` from a table may be only an alias. An
 * Arm code that is wider than the PMU's version allows is never programmed.
 *
 * In an ordinary run, when an event misses what its expectation forecasts, the image runs the other
 * light kernels on it, for at most eight events on each core. If the event fails and a fit is
 * confirmed, the report adds `it seems that it counts ..., going by N kernels`, which is `seems` in
 * JSON. No verdict rests on that. The short plan saves those cycles unless the event misses in most
 * of its kernels. A fit on only the expectation's own kernels may lack a term that none of them
 * has: `discover` settles it.
 */
#include "tests/target/probe.h"

#include "arch/bits.h"
#include "tests/target/generated.h"
#include "tests/target/joint.h"
#include "tests/target/mishap.h"
#include "tests/target/output.h"
#include "tests/target/roster.h"
#include "tests/target/screen.h"

/* A wholly wrong table would fill the log. */
#define ASTRAY_MAX 8

#define UNKNOWNS_IN_A_STEP 256

struct probe {
    const struct plan_event *event;
    struct series_request request;
    uint64_t tried;
    uint64_t moved;
    uint32_t movers; /* the kernels so far that move it */
    uint32_t member; /* its place in the joint measurement */
    uint64_t shared; /* the bit of its counter there, or 0 if it is measured alone */
    struct arch_trap trap;
};

/* The codes that count, and that wait for others to fill the counters. */
static struct {
    struct plan_event event;
    struct probe probe;
} waiting[JOINT_MAX ?: 1];

static uint32_t waiting_count;

static void screen(void *context)
{
    struct probe *probe = context;
    uint64_t offered = probe->tried;
    struct meter meter;

    FOR_EACH_BIT (counter, offered) {
        if (meter_open(&meter, probe->request.event, BIT(counter), probe->request.modes))
            probe->tried &= ~BIT(counter);
        else
            meter_close(&meter);
    }
    if (probe->tried)
        probe->moved = screen_event(
            &probe->request, probe->tried,
            probe->event->flags & PLAN_EVENT_THOROUGH ? roster_introduce : roster_introduce_light);
}

/* A counter that agrees is added to the series. Any other gets a record of its own. */
static void compare_counters(const struct probe *probe, uint64_t counters, struct series *series)
{
    FOR_EACH_BIT (counter, counters & ~series->counters) {
        struct series own;

        if (!series_measure(&probe->request, BIT(counter), series, &own) && own.counters)
            series_output("probe", probe->request.kernel, &own);
    }
}

/* One counter has a series in every kernel. The others get the first that move it, and a sample. */
static void measure_in(struct probe *probe, const struct kernel *kernel)
{
    const struct series *kept =
        JOINT_MAX && probe->shared ? joint_series(probe->member, kernel) : NULL;
    uint64_t own = probe->shared ?: probe->moved & -probe->moved;
    struct series series;

    probe->request.kernel = kernel;
    if (kept)
        series = *kept;
    else if (series_measure(&probe->request, own, NULL, &series))
        return;

    bool moves = series.tallies[1].least > series.tallies[0].least;
    bool is_first_mover = moves && !probe->movers;
    bool is_compared = (moves && probe->movers++ < JOINT_CHECKED_MOVERS) ||
                       kernels_number(kernel) % JOINT_CHECKED_STRIDE == 0;
    uint64_t others = (is_compared ? probe->moved : own) & ~series.counters;

    /* A counter that only mirrors another would agree beside it, so each gets one turn alone. */
    if (JOINT_MAX && others && !is_first_mover)
        series.counters |= joint_alike(&probe->request, series.counters, others);
    compare_counters(probe, others, &series);
    series_output("probe", kernel, &series);
}

/* An event of the table has met the generated kernels already. */
static void measure(void *context)
{
    struct probe *probe = context;
    bool unknown = probe->event->flags & PLAN_EVENT_UNKNOWN;
    roster_function *admits = unknown ? roster_introduce : roster_introduce_light;
    struct generated_cursor cursor = generated_first();

    for (uint32_t number = 0; number < kernels_count(); number++) {
        if (plan_has_kernel(probe->event, number) || !admits(number, probe->request.mode))
            continue;
        roster_pace(number, &probe->request);
        measure_in(probe, kernels_at(number));
    }
    for (const struct kernel *kernel;
         unknown && (kernel = generated_next(&cursor, probe->request.mode));)
        measure_in(probe, kernel);
}

static void guard(void (*part)(void *), struct probe *probe)
{
    probe->trap = alarm_guard(part, probe);
    if (probe->trap.count)
        mishap_recover();
}

static struct probe open_probe(const struct plan_event *event, uint64_t counters,
                               const struct series_request *like)
{
    struct probe probe = {
        .event = event,
        .request = {&event->encoding, NULL, like->mode, like->modes, true},
        .tried = counters,
    };

    guard(screen, &probe);
    return probe;
}

void probe_astray(const struct plan_event *event, uint64_t counter,
                  const struct series_request *like)
{
    static uint32_t probed;

    if (probed == ASTRAY_MAX)
        return;

    struct probe probe = open_probe(event, counter, like);
    if (probe.moved) {
        probed++;
        guard(measure, &probe);
    }
}

static void report(struct probe *probe)
{
    output("event 0x%llx optional %s", (unsigned long long)probe->event->code, probe->event->name);
    if (probe->moved && probe->moved != probe->tried)
        output("confined 0x%llx", (unsigned long long)probe->moved);
    if (probe->moved)
        guard(measure, probe);
    if (probe->trap.count)
        output("abandoned %s", mishap_text(probe->trap));
}

void probe_finish(void)
{
    if (!JOINT_MAX || !waiting_count)
        return;
    output("step events-from/%s", waiting->event.name);
    joint_measure();
    for (uint32_t index = 0; index < waiting_count; index++) {
        waiting[index].probe.shared = joint_counter(index);
        report(&waiting[index].probe);
    }
    waiting_count = 0;
    joint_clear();
}

struct offer {
    struct probe *probe;
    bool is_taken;
};

static void offer_member(void *context)
{
    struct offer *offer = context;

    offer->is_taken = joint_add(&offer->probe->request, offer->probe->moved);
}

static bool try_waiting(const struct probe *probe)
{
    if (!JOINT_MAX || waiting_count == JOINT_MAX || !probe->moved)
        return false;

    struct probe *copy = &waiting[waiting_count].probe;
    struct offer offer = {copy, false};

    waiting[waiting_count].event = *probe->event;
    *copy = *probe;
    copy->event = &waiting[waiting_count].event;
    copy->request.event = &copy->event->encoding;
    copy->member = waiting_count;
    if (alarm_guard(offer_member, &offer).count)
        mishap_recover();
    waiting_count += offer.is_taken;
    return offer.is_taken;
}

void probe_unknown(const struct plan_event *event, const struct series_request *like)
{
    static uint32_t screened;

    if (screened++ % UNKNOWNS_IN_A_STEP == 0)
        output("step events-from/%s", event->name);

    /* Counters are held for dead by what a code should count, and that is what is in doubt. */
    struct probe probe =
        open_probe(event, pmu_event_counters(&event->encoding) & session.counters, like);
    if ((!probe.moved && !probe.trap.count) || try_waiting(&probe))
        return;
    probe_finish();
    if (!try_waiting(&probe))
        report(&probe);
}
