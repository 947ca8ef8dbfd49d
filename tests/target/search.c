/*
 * If the architecture's events and the table's leave a counter untried, the image searches for a
 * stimulus itself. It does so on every such counter, whatever `--only`, `--counter` or `--shard`
 * say.
 *
 * A counter that is wired to one event gets each kernel in turn. A programmable one gets each of
 * its driver's `selectors`: first with the kernel `alu`, then with the screening kernels, and last
 * with every kernel that fills no cache. The search stops once the counter has an event that `alu`
 * moves and one that it does not. It takes an event only if four times the passes give about four
 * times the count. On RTL it can take some million cycles, and it prints empty lines meanwhile to
 * show that it has not hung.
 *
 * The selectors, written as for `discover --codes`, are:
 * - RISC-V in M-mode: `0x1..0x3f,bit:6..55,bit:8..39+0x1..0x3`.
 * - RISC-V under SBI: the general events 3 to 10, then the same as raw events of up to 48 bits.
 * - Arm: `0x1..0xff`, but for those that the PMU says it lacks.
 * - x86: `0x0..0xff,bit:8..15+0x0..0xff`.
 * - SPARC64: each value of SL or SU.
 * - T-series: `0x0..0xf00/0x100+bit:0..7`.
 *
 * What a found selector counts is unknown. So the checks that need an exact count, such as
 * `start-edge`, are skipped, and a counter that only miscounts a little passes. `mode-filter` is
 * `unchecked` if the event does not occur in every mode.
 *
 * Counters may legally have different events, so silence alone does not make a counter dead. The
 * search calls one dead only if no selector changed it at all, while one selector that it accepts
 * moves every other programmable counter, of which there are at least two. If two counters are
 * silent, both stay untried. A sound counter whose events all lie outside the search would look
 * dead in the same way, and a table that gives one of them a `Counts` key clears it.
 */
#include "tests/target/search.h"

#include "tests/target/mishap.h"
#include "tests/target/output.h"
#include "tests/target/screen.h"
#include "tests/target/stimulus.h"

/* A count must grow about so many times over when the passes do. */
#define STRETCH 4

#define TRIAL_PASSES 16

/* One counter that agrees with another shows nothing about a third. */
#define PEERS_MIN 2

/* Of selectors or kernels. In a simulator the whole search can take minutes. */
#define TRIALS_IN_SILENCE 16

/* An event on its way to being a stimulus. */
struct attempt {
    struct pmu_event event;
    uint64_t counters;
    roster_function *admits;
};

/* The counters whose value changed at all, though perhaps too seldom for a check. */
static uint64_t stirred;

enum weight {
    WEIGHT_UNKNOWN,
    WEIGHT_SCREENING,
    WEIGHT_LIGHT,
    WEIGHT_HEAVY,
    WEIGHT_UNSUITED
};

static bool is_for_all(const struct kernel *kernel)
{
    const char *text = kernels_text(kernel);

    while (*text++ != ' ')
        continue;
    return scope_value(text, "for=all ");
}

static enum weight weigh(const struct kernel *kernel)
{
    /* Whether the firmware's work counts is the firmware's choice. */
    if (kernel->needs & (KERNEL_NEEDS_FIRMWARE | KERNEL_NEEDS_PLANNING))
        return WEIGHT_UNSUITED;
    if (!kernels_is_light(kernel, arch_home_mode()))
        return WEIGHT_HEAVY;
    return is_for_all(kernel) ? WEIGHT_SCREENING : WEIGHT_LIGHT;
}

/* Unlike the roster, this logs nothing, and always asks about the home mode. */
static enum weight weight_of(uint32_t number)
{
    uint8_t *weight = &image_kernel_notes[number].weight;

    if (*weight == WEIGHT_UNKNOWN)
        *weight = (uint8_t)weigh(kernels_at(number));
    return (enum weight) * weight;
}

/* Weighing runs a kernel, which the search for the screening ones can mostly do without. */
static bool has_weight(uint32_t number, enum weight weight)
{
    return (weight != WEIGHT_SCREENING || image_kernel_notes[number].weight ||
            is_for_all(kernels_at(number))) &&
           weight_of(number) == weight;
}

static bool is_alu(uint32_t number, __attribute__((unused)) enum arch_mode mode)
{
    return kernels_at(number) == kernels_alu();
}

static bool is_screening(uint32_t number, __attribute__((unused)) enum arch_mode mode)
{
    return weight_of(number) == WEIGHT_SCREENING;
}

static bool is_light(uint32_t number, __attribute__((unused)) enum arch_mode mode)
{
    return weight_of(number) <= WEIGHT_LIGHT;
}

static void note_trial(void)
{
    static uint32_t trials;

    if (++trials % TRIALS_IN_SILENCE == 0)
        suite_keep_alive();
}

static struct growth growth_of(const struct meter *meter, const struct kernel *kernel,
                               uint32_t passes)
{
    return stimulus_growth(&meter->group, kernel, passes, arch_home_mode());
}

/*
 * How many passes the checks need of the kernel, or 0 if they cannot rely on it. Nothing says what
 * the event is, so its count must be seen to follow the passes. Outside "alu" it must also repeat,
 * since a miss or a misprediction may stop coming once a cache or a predictor has learnt the
 * kernel.
 */
static uint32_t passes_needed(const struct meter *meter, const struct kernel *kernel)
{
    bool alu = kernel == kernels_alu();
    uint32_t reach = stimulus_reach(kernel);
    bool flags = session.inventory.counters[meter->slot.counter].capabilities & PMU_FLAGS;
    uint64_t wanted = flags ? STIMULUS_COUNTS : STIMULUS_RARE_COUNTS;

    /* One short run turns most kernels down. */
    if (!alu && (kernels_ready(kernel, TRIAL_PASSES / STRETCH) ||
                 !meter_count(&meter->group, arch_home_mode())))
        return 0;
    for (uint32_t passes = TRIAL_PASSES; passes <= reach; passes *= 2) {
        struct growth more = growth_of(meter, kernel, passes);

        if (!alu && (more.counts <= 0 || !more.steady))
            return 0;

        int64_t less = more.counts > 0 ? growth_of(meter, kernel, passes / STRETCH).counts : 0;
        if (less <= 0 || more.counts < (STRETCH - 1) * less || more.counts > (STRETCH + 1) * less)
            continue;

        uint64_t enough = wanted * passes / (uint64_t)more.counts + 1;
        if (enough > reach)
            return more.counts * reach >= (int64_t)STIMULUS_RARE_COUNTS * passes ? reach : 0;
        return enough > passes ? (uint32_t)enough : passes;
    }
    return 0;
}

/* Returns the counters that the kernel serves with this event. */
static uint64_t try_kernel(const struct attempt *attempt, const struct kernel *kernel,
                           uint64_t counters)
{
    struct stimulus found = {.event = attempt->event,
                             .kernel = kernel,
                             .selective = kernel != kernels_alu(),
                             .found = true};
    uint64_t quiet = 0;
    struct meter meter;

    note_trial();
    FOR_EACH_BIT (counter, counters) {
        if (meter_open(&meter, &found.event, BIT(counter), session_own_modes()))
            continue;
        session.driver->start(&meter.group);

        uint32_t passes = passes_needed(&meter, kernel);
        if (passes) {
            found.moves |= BIT(counter);
            found.passes = passes > found.passes ? passes : found.passes;
            if (found.selective && !growth_of(&meter, kernels_alu(), passes).counts)
                quiet |= BIT(counter);
        }
        meter_close(&meter);
    }
    stimulus_adopt(&found, quiet);
    return found.moves;
}

static void try_selector(void *context)
{
    const struct attempt *attempt = context;
    enum arch_mode mode = arch_home_mode();
    struct series_request request = {
        .event = &attempt->event, .mode = mode, .modes = session_own_modes()};
    uint64_t left = screen_event(&request, attempt->counters, attempt->admits);

    note_trial();
    stirred |= left;
    for (uint32_t number = 0; left && number < kernels_count(); number++)
        if (attempt->admits(number, mode))
            left &= ~try_kernel(attempt, kernels_at(number), left);
}

/* A counter that is wired to one event needs no screening, so it can afford every kernel. */
static void try_fixed(void *context)
{
    const struct attempt *attempt = context;

    if (try_kernel(attempt, kernels_alu(), attempt->counters))
        return;
    for (enum weight weight = WEIGHT_SCREENING; weight <= WEIGHT_HEAVY; weight++) {
        for (uint32_t number = 0; number < kernels_count(); number++) {
            const struct kernel *kernel = kernels_at(number);

            if (has_weight(number, weight) && kernel != kernels_alu() &&
                (weight < WEIGHT_HEAVY || !kernels_try(kernel, arch_home_mode())) &&
                try_kernel(attempt, kernel, attempt->counters))
                return;
        }
    }
}

/* A core may ignore a selector that it lacks, but no specification lets it trap on one. */
static void guard(void (*function)(void *context), struct attempt *attempt)
{
    struct arch_trap trap = alarm_guard(function, attempt);

    if (trap.count) {
        mishap_in_set_up(trap);
        mishap_recover();
    }
}

static uint64_t lacking_any(uint64_t counters)
{
    return counters & ~stimulus_live();
}

static uint64_t lacking_selective(uint64_t counters)
{
    FOR_EACH_BIT (counter, counters)
        if (stimulus_selective(counter))
            counters &= ~BIT(counter);
    return counters;
}

/* One pass over the driver's selectors, with some of the kernels, until no counter lacks. */
static void sweep_selectors(uint64_t counters, uint64_t (*lacking)(uint64_t counters),
                            roster_function *admits)
{
    struct attempt attempt = {.event.choice_count = 1, .admits = admits};
    struct pmu_choice *choice = attempt.event.choices;

    for (uint32_t index = 0; (attempt.counters = lacking(counters)) &&
                             pmu_selector_at(session.driver->selectors, index, choice);
         index++) {
        choice->counters = counters;
        if (!session.driver->presence || session.driver->presence(&attempt.event) != PMU_ABSENT)
            guard(try_selector, &attempt);
    }
}

/*
 * Counters may have different events, so silence alone blames none. One is dead only if it takes
 * the selector that moves every other programmable counter, and no selector so much as stirred it.
 */
static void blame_lone_silence(uint64_t programmable)
{
    uint64_t silent = lacking_any(programmable);
    uint64_t peers = programmable & ~silent;
    struct meter meter;

    if (bit_count(silent) != 1 || (silent & stirred) || bit_count(peers) < PEERS_MIN)
        return;

    const struct stimulus *usual = check_stimulus(bit_lowest(peers));
    if (!usual->found || usual->moves != peers ||
        meter_open(&meter, &usual->event, silent, session_own_modes()))
        return;
    meter_close(&meter);
    stimulus_blame(bit_lowest(silent), bit_lowest(peers));
}

void search_run(void)
{
    const struct pmu_inventory *inventory = &session.inventory;
    uint64_t programmable = 0;
    uint64_t untried =
        inventory->present & ~inventory->coarse & ~stimulus_live() & ~stimulus_dead();

    FOR_EACH_BIT (counter, untried) {
        const struct pmu_counter *own = &inventory->counters[counter];

        if (own->width < PMU_ROOMY_WIDTH || (own->capabilities & PMU_FIRMWARE))
            continue;
        if (own->capabilities & PMU_PROGRAMMABLE)
            programmable |= BIT(counter);
        else
            guard(try_fixed,
                  &(struct attempt){{1, {{.counters = BIT(counter)}}}, BIT(counter), NULL});
    }
    if (!programmable)
        return;

    /* The cheapest kernels first. An event that "alu" moves allows the most checks. */
    sweep_selectors(programmable, lacking_any, is_alu);
    sweep_selectors(programmable, lacking_selective, is_screening);
    sweep_selectors(programmable, lacking_any, is_light);
    blame_lone_silence(programmable);
}
