/*
 * A check needs a stimulus: an event, and a kernel that moves it. Before any check, the image tries
 * the architecture's events and those of the table on each counter, and logs the counter's life:
 * - `live`: a stimulus moves it, and its checks run.
 * - `dead`: it stays still under an event that it must count, and `counts` fails.
 * - `untried`: nothing moved it, and nothing shows that anything should have. Its checks are
 *   missed.
 *
 * A RISC-V counter that is read-only zero, or whose CSR traps, is absent and is not listed. Intel's
 * fixed counter 2 stays `untried`: it may rise in large steps, so `reference-counter` tests it
 * instead.
 *
 * A check never passes on a counter that was not seen to count. `--counter` leaves out the results
 * of other counters, and changes no result that it keeps.
 */
#include "tests/target/stimulus.h"

#include "arch/bits.h"
#include "tests/target/mishap.h"

#define DRIVERS_OWN  2 /* instructions and cycles */
#define STIMULI_MAX  (PLAN_STIMULI_MAX + DRIVERS_OWN)
#define TRIAL_PASSES 16
#define PASSES_MAX   256

#ifdef IMAGE_IS_SMALL
_Static_assert(sizeof(struct stimulus) <= IMAGE_SMALL_STIMULUS_SIZE &&
                   sizeof(struct kernel_note) <= IMAGE_KERNEL_NOTE_SIZE &&
                   KERNEL_MEMORY_MIN == IMAGE_SMALL_KERNEL_MEMORY,
               "`pack` leaves room by these sizes");
#endif

static struct stimulus *stimuli;
static uint32_t stimulus_count;
static size_t room; /* in bytes */
static uint64_t live;
static uint64_t dead;

/* Places in `stimuli` plus one, by counter. */
static uint8_t best[PMU_COUNTERS_MAX];
static uint8_t selective[PMU_COUNTERS_MAX];

struct growth stimulus_growth(const struct pmu_group *group, const struct kernel *kernel,
                              uint32_t passes, enum arch_mode mode)
{
    return workload_growth(&(struct workload){group, kernel, mode, false}, passes, GROWTH_QUICK);
}

uint32_t stimulus_reach(const struct kernel *kernel)
{
    uint32_t limit = kernel->longest && kernel->longest < PASSES_MAX ? kernel->longest : PASSES_MAX;

    /* The checks run up to twice as many. */
    return limit > 2 * GROWTH_BASE_PASSES ? limit / 2 - 1 : 1;
}

static uint32_t within_reach(const struct kernel *kernel, uint64_t passes)
{
    uint32_t limit = stimulus_reach(kernel);

    return passes < limit ? (uint32_t)passes : limit;
}

static void add(struct stimulus stimulus)
{
    if (stimulus.event.choice_count && !kernels_try(stimulus.kernel, arch_home_mode()))
        stimuli[stimulus_count++] = stimulus;
}

static void add_planned(bool exact)
{
    struct plan_stimulus planned;

    for (struct plan_list list = session.table.stimuli; list.count;) {
        plan_take_stimulus(&list, &planned);
        if (!(planned.flags & PLAN_STIMULUS_EXACT) == !exact)
            add((struct stimulus){.event = planned.encoding,
                                  .kernel = kernels_at(planned.kernel),
                                  .per_pass = planned.per_pass,
                                  .exact = exact,
                                  .instructions = planned.flags & PLAN_STIMULUS_INSTRUCTIONS,
                                  .selective = planned.flags & PLAN_STIMULUS_SELECTIVE});
    }
}

/* The best first: exact before inexact, and the architecture's before a table's. */
static void gather(void)
{
    add((struct stimulus){.event = session.inventory.instructions,
                          .kernel = kernels_alu(),
                          .per_pass = CHECK_SPIN_INSTRUCTIONS,
                          .exact = true,
                          .instructions = true,
                          .architectural = true});
    add_planned(true);
    add((struct stimulus){
        .event = session.inventory.cycles, .kernel = kernels_alu(), .architectural = true});
    add_planned(false);
}

struct trial {
    uint32_t counter;
    uint8_t place;
};

/* Noise may hide a small growth from a quick look, and the counter would then seem dead. */
static int64_t movement(const struct pmu_group *group, const struct stimulus *stimulus,
                        uint32_t passes)
{
    struct workload workload = {group, stimulus->kernel, arch_home_mode(), false};
    struct growth growth = workload_growth(&workload, passes, growth_first_look(stimulus->exact));

    if (growth.counts < 0 || (growth.counts == 0 && !growth.steady))
        growth = workload_growth(&workload, passes, GROWTH_THOROUGH);
    return growth.counts;
}

static void note_movement(const struct trial *trial, const struct pmu_group *group)
{
    struct stimulus *stimulus = &stimuli[trial->place - 1];
    bool narrow = session.inventory.counters[trial->counter].width < PMU_ROOMY_WIDTH;
    uint32_t passes = narrow ? 1 : within_reach(stimulus->kernel, TRIAL_PASSES);
    int64_t counts = movement(group, stimulus, passes);

    /* Where time stands in for cycles, a short run can drown in the noise. */
    if (counts <= 0 && !stimulus->selective) {
        passes = stimulus->kernel == kernels_alu() && !stimulus->exact ? 64 * PASSES_MAX : passes;
        counts = movement(group, stimulus, passes);
    }
    if (counts <= 0)
        return;

    bool flags = session.inventory.counters[trial->counter].capabilities & PMU_FLAGS;
    bool rare = stimulus->selective || counts <= passes;
    uint64_t wanted = rare && stimulus->exact && !flags ? STIMULUS_RARE_COUNTS : STIMULUS_COUNTS;
    uint32_t enough = within_reach(stimulus->kernel, wanted * passes / (uint64_t)counts + 1);
    if (!stimulus->moves || enough > stimulus->passes)
        stimulus->passes = enough;
    stimulus->moves |= BIT(trial->counter);
    stimulus->verified |= counts == (int64_t)stimulus->per_pass * passes;
    if (!best[trial->counter]) {
        best[trial->counter] = trial->place;
        stimulus->best_on |= BIT(trial->counter);
    }
    if (stimulus->selective &&
        stimulus_growth(group, kernels_alu(), TRIAL_PASSES, arch_home_mode()).counts == 0)
        selective[trial->counter] = trial->place;
}

static void run_trial(void *context)
{
    const struct trial *trial = context;
    struct stimulus *stimulus = &stimuli[trial->place - 1];
    struct meter meter;

    if (session.driver->presence && session.driver->presence(&stimulus->event) == PMU_ABSENT)
        return;

    /* Set first, so that a counter whose programming traps counts as offered. */
    stimulus->taken_by |= BIT(trial->counter);
    if (meter_open(&meter, &stimulus->event, BIT(trial->counter), session_own_modes())) {
        stimulus->taken_by &= ~BIT(trial->counter);
        return;
    }
    session.driver->start(&meter.group);
    note_movement(trial, &meter.group);
    meter_close(&meter);
}

static void try_counter(uint32_t counter)
{
    for (uint32_t index = 0; index < stimulus_count; index++) {
        struct stimulus *stimulus = &stimuli[index];

        if (!(pmu_event_counters(&stimulus->event) & BIT(counter)) ||
            (best[counter] && (selective[counter] || !stimulus->selective)))
            continue;

        struct trial trial = {counter, (uint8_t)(index + 1)};
        struct arch_trap trap = alarm_guard(run_trial, &trial);
        if (trap.reason)
            stimulus->taken_by &= ~BIT(counter); /* the counter had no fair trial */
        if (trap.count) {
            mishap_in_set_up(trap);
            mishap_recover();
        }
    }
    if (best[counter])
        live |= BIT(counter);
}

/*
 * Silence is the counter's fault only if the event must count: the architecture defines it, or it
 * counted exactly on another counter. Otherwise the event or the table may be at fault, and the
 * sweep says so.
 */
static void find_dead(void)
{
    for (uint32_t index = stimulus_count; index-- > 0;) {
        struct stimulus *stimulus = &stimuli[index];

        if (!stimulus->passes)
            stimulus->passes = within_reach(stimulus->kernel, TRIAL_PASSES);
        /* A table or a core may be wrong about an event, and then no check must lean on it. */
        stimulus->exact &= stimulus->verified;
        stimulus->instructions &= stimulus->verified || stimulus->architectural;
        if (!stimulus->architectural && !stimulus->exact)
            continue;
        FOR_EACH_BIT (counter, stimulus->taken_by & ~live) {
            best[counter] = (uint8_t)(index + 1);
            dead |= BIT(counter);
        }
    }
}

static bool has_room_for(size_t count)
{
    return count * sizeof(struct stimulus) <= room;
}

size_t stimulus_take_room(size_t available)
{
    room = 0;
    while (!has_room_for(STIMULI_MAX) && room + KERNEL_MEMORY_MIN + KERNEL_MEMORY_MIN <= available)
        room += KERNEL_MEMORY_MIN;
    return has_room_for(session.table.stimuli.count + DRIVERS_OWN) ? room : 0;
}

void stimulus_discover(void *memory)
{
    stimuli = memory;
    gather();
    FOR_EACH_BIT (counter, session.inventory.present)
        try_counter(counter);
    find_dead();
}

/* The first place that serves no counter, or 0. */
static uint8_t free_place(void)
{
    uint64_t used = 0;

    _Static_assert(STIMULI_MAX < 64, "each place has a bit");
    FOR_EACH_BIT (counter, live | dead)
        used |= BIT(best[counter]) | BIT(selective[counter]);

    uint32_t place = bit_lowest(~(used | 1));
    return place <= STIMULI_MAX && has_room_for(place) ? (uint8_t)place : 0;
}

void stimulus_adopt(const struct stimulus *found, uint64_t quiet)
{
    uint8_t place = found->moves ? free_place() : 0;

    if (!place)
        return;
    stimuli[place - 1] = *found;
    stimuli[place - 1].best_on = found->moves & ~live;
    FOR_EACH_BIT (counter, found->moves & ~live)
        best[counter] = place;
    FOR_EACH_BIT (counter, quiet)
        selective[counter] = selective[counter] ?: place;
    live |= found->moves;
}

void stimulus_blame(uint32_t counter, uint32_t peer)
{
    best[counter] = best[peer];
    dead |= BIT(counter);
}

uint64_t stimulus_live(void)
{
    return live;
}

uint64_t stimulus_dead(void)
{
    return dead;
}

const struct stimulus *check_stimulus(uint32_t counter)
{
    return best[counter] ? &stimuli[best[counter] - 1] : NULL;
}

const struct stimulus *stimulus_selective(uint32_t counter)
{
    return selective[counter] ? &stimuli[selective[counter] - 1] : NULL;
}

void check_provoke(const struct stimulus *stimulus, uint32_t passes)
{
    if (!kernels_ready(stimulus->kernel, passes))
        kernels_call(arch_home_mode());
}

void check_spin(enum arch_mode mode, uint32_t passes)
{
    if (!kernels_ready(kernels_alu(), passes))
        kernels_call(mode);
}
