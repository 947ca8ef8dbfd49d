#include "tests/target/sweep.h"

#include "arch/bits.h"
#include "tests/target/generated.h"
#include "tests/target/metric.h"
#include "tests/target/mishap.h"
#include "tests/target/output.h"
#include "tests/target/probe.h"
#include "tests/target/roster.h"
#include "tests/target/screen.h"
#include "tests/target/select.h"
#include "tests/target/stimulus.h"
#include "wire/glob.h"
#include "wire/record.h"

/* An exact event is also tried on all other counters, with so many of the kernels that move it. */
#define SURVEY_KERNELS 2

/*
 * In a steady plan, one round that meets its forecast ends a series: a glance. A counter that loses
 * an event now and then needs many to show it, so a kernel that moves the event gets a glance only
 * after so many counts. One that loses one in 16 at random keeps them all once in ten million.
 */
#define COUNTS_BEFORE_GLANCES 256

/* An event while it is measured. */
struct subject {
    const struct plan_event *event;
    struct witnesses witnesses;
    uint32_t surveys; /* still to make */
    struct plan_list glances;
    uint32_t counts;  /* so far, until there are enough */
    bool has_wavered; /* some series did not repeat, or lay on no line */
    bool is_pacer;    /* its counts serve as the kernels' cycles too */
};

/* What all measurements share: where the kernels run, and where counting is on. */
static struct series_request common;

static uint64_t possible_counters(const struct pmu_event *event)
{
    return pmu_event_counters(event) & session.counters;
}

/* Moves the first or the last of `*left` that takes the event into the result. */
static uint64_t take_counter(const struct pmu_event *event, uint64_t *left, bool last,
                             const char **refusal)
{
    while (*left) {
        uint64_t bit = *left & -*left;
        struct meter meter;

        for (uint64_t rest = *left; last && rest; rest &= rest - 1)
            bit = rest & -rest;
        *left &= ~bit;

        const char *reason = meter_open(&meter, event, bit, common.modes);
        if (!reason) {
            meter_close(&meter);
            return bit;
        }
        *refusal = *refusal ? *refusal : reason;
    }
    return 0;
}

/* Picks counters far apart, and those that count before those that do not. */
static const char *choose_witnesses(const struct plan_event *event, uint64_t *witnesses)
{
    uint64_t possible = possible_counters(&event->encoding);
    uint64_t good = possible & ~stimulus_dead();
    uint64_t bad = possible & stimulus_dead();
    uint32_t wanted = event->flags & PLAN_EVENT_JUDGED ? SERIES_WITNESSES : 1;
    const char *refusal = NULL;

    for (uint32_t index = 0; index < wanted; index++)
        witnesses[index] = take_counter(&event->encoding, &good, index == 1, &refusal);
    if (!witnesses[0])
        witnesses[0] = take_counter(&event->encoding, &bad, false, &refusal);
    if (witnesses[0])
        return NULL;
    if (!event->encoding.choice_count)
        return RECORD_NO_WAY;
    if (pmu_event_counters(&event->encoding) & session.inventory.present & ~session.counters)
        return RECORD_NOT_CHOSEN;
    if (!possible && (pmu_event_counters(&event->encoding) & session.inventory.withheld))
        refusal = session.inventory.excuse;
    return refusal ? refusal : RECORD_NO_COUNTER;
}

/*
 * Logs only the counters that clearly count otherwise than the witnesses did, since the host takes
 * each counter in the log for a witness to the whole event. Returns whether the kernel served.
 */
__attribute__((noinline)) static bool survey(const struct series_request *request,
                                             const struct series *agreed)
{
    uint64_t usual;
    uint64_t rise;

    if (!series_rise(agreed, &usual) || !usual)
        return false;
    FOR_EACH_BIT (counter,
                  possible_counters(request->event) & stimulus_live() & ~agreed->counters) {
        struct series copy = *agreed;
        struct series own;

        series_measure(request, BIT(counter), &copy, &own);
        if (own.counters && own.passes[1] == agreed->passes[1] && series_rise(&own, &rise) &&
            rise != usual)
            series_output_count(request->kernel, &own);
    }
    return true;
}

static bool is_trusted(const struct plan_event *event, struct plan_kernel planned)
{
    return planned.forecast && (event->flags & PLAN_EVENT_BRIEF);
}

static bool misses_forecast(const struct series *series, struct plan_kernel planned)
{
    uint64_t rise;

    return planned.forecast && series_rise(series, &rise) &&
           !series_has_slope(series, planned.forecast - 1);
}

static uint32_t take_glance(struct subject *subject)
{
    return session_is_steady() && subject->glances.count ? plan_take_number(&subject->glances) : 0;
}

static bool may_glance(const struct subject *subject, uint32_t glance)
{
    return !subject->has_wavered && (glance == 1 || subject->counts >= COUNTS_BEFORE_GLANCES);
}

static void note_for_glances(struct subject *subject, const struct series *series, uint32_t count)
{
    if (count == 1 && series_is_glanced(series))
        return;
    if (count != 1 || !series->straight || series_varies_beyond(series, 0)) {
        subject->has_wavered = true;
        return;
    }
    for (uint32_t index = 1; index < series->count && subject->counts < COUNTS_BEFORE_GLANCES;
         index++)
        subject->counts += series->tallies[index].hits *
                           (uint16_t)(series->tallies[index].least - series->tallies[0].least);
}

/* Returns whether the counters agree on a count that is not the forecast one. */
static bool measure_kernel(struct subject *subject, const struct kernel *kernel,
                           struct plan_kernel planned, uint32_t glance)
{
    const struct plan_event *event = subject->event;
    struct series_request request = {.event = &event->encoding,
                                     .kernel = kernel,
                                     .mode = common.mode,
                                     .modes = common.modes,
                                     .exact = event->flags & PLAN_EVENT_EXACT,
                                     .glance = may_glance(subject, glance) ? glance : 0};
    struct series series[SERIES_WITNESSES];
    const char *refusal;

    subject->witnesses.trusted = is_trusted(event, planned) ? planned.forecast : 0;

    uint32_t count = series_witness(&request, &subject->witnesses, series, &refusal);
    if (session_is_steady() && subject->is_pacer && count && kernel->text)
        roster_adopt_pace(kernels_number(kernel), series);
    if (session_is_steady() && subject->glances.count)
        note_for_glances(subject, series, count);
    if (refusal && refusal != series_too_long)
        output("missed %u %s", kernels_number(kernel), refusal);
    for (uint32_t index = 0; index < count; index++)
        series_output_count(kernel, &series[index]);
    if (count == 1 && subject->surveys)
        subject->surveys -= survey(&request, series);
    return count == 1 && misses_forecast(series, planned);
}

/* That of the kernel which the cursor has just given. Those before `*taken` have had theirs. */
static uint32_t take_generated_glance(struct subject *subject,
                                      const struct generated_cursor *cursor, uint32_t *taken)
{
    uint32_t first = 0;
    uint32_t last = 0;

    for (; *taken < cursor->taken; ++*taken) {
        first = take_glance(subject);
        last = take_glance(subject);
    }
    return cursor->is_last_version ? last : first;
}

/* The first one gets a record to itself, so that a bench's cycles show when it ran. */
static void measure_generated(struct subject *subject)
{
    struct generated_cursor cursor = generated_first();
    uint32_t taken = 0;

    series_flush();
    for (const struct kernel *kernel; (kernel = generated_next(&cursor, common.mode));) {
        measure_kernel(subject, kernel, (struct plan_kernel){0},
                       take_generated_glance(subject, &cursor, &taken));
        if (cursor.taken == 1 && session.platform->plan->settings.generated_asked)
            series_flush();
    }
    if (generated_mishap())
        output("missed %u %s", kernels_count(), generated_mishap());
}

/* One look at the counter does for all the kernels, unless it has moved. */
static void measure_quiet(struct subject *subject)
{
    struct series_request request = common;

    request.event = &subject->event->encoding;
    if (!screen_event(&request, subject->witnesses.counters[0], roster_is_light))
        return;
    for (uint32_t number = 0; number < kernels_count(); number++) {
        if (plan_has_kernel(subject->event, number) || !roster_introduce_light(number, common.mode))
            continue;
        roster_pace(number, &common);
        measure_kernel(subject, kernels_at(number), (struct plan_kernel){0}, 0);
    }
    measure_generated(subject);
}

/* Returns whether it misses so many forecasts that the other kernels should have a try. */
static bool measure_planned(struct subject *subject)
{
    const struct plan_event *event = subject->event;
    uint32_t forecasts = 0;
    uint32_t misses = 0;

    for (struct plan_list kernels = event->kernels; kernels.count;) {
        uint32_t glance = take_glance(subject);
        struct plan_kernel kernel;

        plan_take_kernel(&kernels, &kernel);
        if (!roster_introduce(kernel.number, common.mode)) {
            if (roster_has_hung(kernel.number))
                output("missed %u %s", kernel.number, kernels_hung);
            continue;
        }
        if (!is_trusted(event, kernel) && !subject->is_pacer)
            roster_pace(kernel.number, &common);
        forecasts += kernel.forecast != 0;
        misses += measure_kernel(subject, kernels_at(kernel.number), kernel, glance);
    }

    /* For a near miss, a short plan makes do with the kernels that it has. */
    return misses > (event->flags & PLAN_EVENT_BRIEF ? forecasts / 2 : 0);
}

static void measure_event(void *context)
{
    const struct plan_event *event = context;
    struct subject subject = {.event = event,
                              .witnesses.skims = event->flags & PLAN_EVENT_THOROUGH,
                              .surveys = event->flags & PLAN_EVENT_SURVEYED ? SURVEY_KERNELS : 0,
                              .glances = event->glances};
    const char *refusal = choose_witnesses(event, subject.witnesses.counters);

    if (refusal) {
        output("refused %s", refusal);
        return;
    }
    subject.is_pacer = session_is_steady() && !(event->flags & PLAN_EVENT_EXACT) &&
                       roster_paces_with(&event->encoding, subject.witnesses.counters[0]);

    bool is_astray = measure_planned(&subject);
    subject.surveys = 0;
    if (event->flags & PLAN_EVENT_QUIET)
        measure_quiet(&subject);
    else if (event->flags & PLAN_EVENT_GENERATED)
        measure_generated(&subject);
    if (is_astray) {
        series_flush();
        probe_astray(event, subject.witnesses.counters[0], &common);
    }
}

enum pmu_presence sweep_presence(const struct plan_event *event)
{
    if (!session.driver->presence || !event->encoding.choice_count)
        return PMU_PRESENCE_UNKNOWN;
    return session.driver->presence(&event->encoding);
}

static bool is_asked_for(const struct plan_event *event)
{
    return !(event->flags & PLAN_EVENT_ELSEWHERE) &&
           select_check(event->name, event->flags & PLAN_EVENT_METRIC ? RESULT_ID_METRIC : NULL);
}

/* Whether a relation of an event that is asked for names that code. */
static bool is_needed(struct plan_list events, uint64_t code)
{
    struct plan_event event;

    while (events.count) {
        plan_take_event(&events, &event);
        while (event.partners.count)
            if (plan_take_code(&event.partners) == code && is_asked_for(&event))
                return true;
    }
    return false;
}

static bool is_partner(const struct plan_event *event)
{
    return (event->flags & PLAN_EVENT_RELATED) &&
           (is_needed(session.table.events, event->code) ||
            is_needed(session.platform->plan->common, event->code));
}

static void sweep_event(struct plan_event *event)
{
    static const char *const words[] = {[PMU_PRESENCE_UNKNOWN] = "listed",
                                        [PMU_ADVERTISED] = "advertised",
                                        [PMU_ABSENT] = "absent"};
    enum pmu_presence presence = sweep_presence(event);
    bool partner = !is_asked_for(event);
    bool optional = presence == PMU_PRESENCE_UNKNOWN && (event->flags & PLAN_EVENT_OPTIONAL);

    if (partner && !is_partner(event))
        return;
    output("%s 0x%llx %s %s", partner ? "partner" : "event", (unsigned long long)event->code,
           optional ? "optional" : words[presence], event->name);
    if (*event->counts)
        output("expect %s", event->counts);
    if (*event->errata)
        output("errata %s", event->errata);
    if (presence == PMU_ABSENT)
        return;

    struct arch_trap trap = alarm_guard(measure_event, event);
    series_flush();
    if (trap.count) {
        output("abandoned %s", mishap_text(trap));
        mishap_recover();
    }
}

static bool table_has(const struct plan_event *wanted)
{
    struct plan_event event;

    for (struct plan_list events = session.table.events; events.count;) {
        plan_take_event(&events, &event);
        if (!(event.flags & PLAN_EVENT_METRIC) &&
            (event.code == wanted->code || glob_matches(wanted->name, event.name)))
            return true;
    }
    return false;
}

static void announce_metrics(void)
{
    struct plan_event event;

    for (struct plan_list events = session.table.events; events.count;) {
        plan_take_event(&events, &event);
        if ((event.flags & PLAN_EVENT_METRIC) && is_asked_for(&event))
            metric_announce(&event, common.modes);
    }
}

void sweep_each_event(void (*visit)(struct plan_event *event, void *context), void *context)
{
    struct plan_event event;

    for (struct plan_list events = session.table.events; events.count;) {
        plan_take_event(&events, &event);
        visit(&event, context);
    }
    for (struct plan_list events = session.platform->plan->common; events.count;) {
        plan_take_event(&events, &event);
        if (sweep_presence(&event) == PMU_ADVERTISED && !table_has(&event))
            visit(&event, context);
    }
}

static void sweep_entry(struct plan_event *event, __attribute__((unused)) void *unused)
{
    if (event->flags & PLAN_EVENT_UNKNOWN)
        probe_unknown(event, &common);
    else if (!(event->flags & PLAN_EVENT_METRIC))
        sweep_event(event);
}

void sweep_run(void)
{
    common.mode = session_kernel_mode();
    common.modes =
        session.platform->plan->settings.mode ? ARCH_MODE_BIT(common.mode) : session_own_modes();
    mishap_reset();
    announce_metrics();
    sweep_each_event(sweep_entry, NULL);
    probe_finish();
}
