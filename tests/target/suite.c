/* The order of a run. */
#include "tests/target/suite.h"

#include "tests/target/check.h"
#include "tests/target/generated.h"
#include "tests/target/joint.h"
#include "tests/target/mishap.h"
#include "tests/target/output.h"
#include "tests/target/search.h"
#include "tests/target/select.h"
#include "tests/target/stat.h"
#include "tests/target/sweep.h"
#include "wire/format.h"
#include "wire/glob.h"
#include "wire/pattern.h"

struct session session;

static void output_state(const char *name, uint64_t value)
{
    output("state %s 0x%llx", name, (unsigned long long)value);
}

static void output_plan_facts(void)
{
    for (struct plan_list facts = session.platform->plan->facts; facts.count;) {
        const char *name = plan_take_text(&facts);

        output_fact(name, "%s", plan_take_text(&facts));
    }
}

/* Lets the host show the user the rows of a mapfile, none of which fits this CPU. */
static void output_rows(void)
{
    for (struct plan_list matches = session.platform->plan->matches; matches.count;) {
        const char *row;

        plan_take_match(&matches, &(uint32_t){0}, &row);
        output_fact("rows", "%s ", row);
    }
}

static void choose_table(const char *id)
{
    const struct plan *plan = session.platform->plan;
    struct plan_list tables = plan->tables;
    uint32_t chosen = 0;

    for (struct plan_list matches = plan->matches; matches.count && !chosen;) {
        uint32_t table;

        if (pattern_matches(plan_take_match(&matches, &table, &(const char *){NULL}), id))
            chosen = table;
    }
    if (!chosen && *check_fact("events"))
        output_rows();
    for (uint32_t index = 0; index <= chosen; index++)
        plan_take_table(&tables, &session.table);
}

static void identify(void)
{
    struct arch_id id = arch_cpu_id();
    char text[64];

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
    format_text(text, sizeof(text), id.format, id.values[0], id.values[1], id.values[2]);
#pragma GCC diagnostic pop
    choose_table(text);
    output_fact("cpu", "%s", text);
    output_fact("mode", "%s", arch_mode_name(arch_home_mode()));
    output_fact("table", "%s", session.table.name);
}

static const struct pmu_observer observer = {output_state, output_fact};

struct probe {
    const char *absence;
    bool is_done;
};

static void probe_pmu(void *context)
{
    struct probe *probe = context;

    arch_guard_step_over();
    session.inventory = (struct pmu_inventory){0};
    probe->absence = session.driver->probe(&session.inventory, &observer);
    probe->is_done = true;
}

/* Returns NULL, or why there is no PMU. */
static const char *find_pmu(void)
{
    const char *absence = "this image has no driver";

    for (const struct pmu_driver *const *driver = session.platform->drivers; *driver && absence;
         driver++) {
        struct probe probe = {0};

        session.driver = *driver;

        struct arch_trap trap = arch_guard(probe_pmu, &probe);
        mishap_in_set_up(trap);
        absence = probe.is_done ? probe.absence : mishap_text(trap);
    }
    return absence ?: mishap_reset();
}

static void output_inventory(void)
{
    output_fact("driver", "%s", session.driver->name);
    FOR_EACH_BIT (number, session.inventory.present) {
        const struct pmu_counter *counter = &session.inventory.counters[number];
        const char *life = stimulus_live() & BIT(number)   ? "live"
                           : stimulus_dead() & BIT(number) ? "dead"
                                                           : "untried";

        output("counter %u %s %u 0x%x %s", number, counter->name, counter->width,
               counter->capabilities, life);
    }
}

/* The first dead counter stands for all. */
static void explain_silence(void *unused)
{
    uint32_t counter = bit_next(stimulus_dead(), 0);

    (void)unused;
    arch_guard_step_over();
    output_state("gate-counter", counter);
    session.driver->reset();
    session.driver->explain(&observer, counter, session_own_modes());
}

/* Returns NULL, or what in the plan this core cannot do. */
static const char *misfit(void)
{
    uint32_t mode = session.platform->plan->settings.mode;

    if (mode && !(arch_reachable_modes() & ARCH_MODE_BIT(mode - 1)))
        return "--mode names a mode that the image cannot reach from where it started";
    return generated_misfit() ?: select_misfit() ?: stat_misfit();
}

static size_t in_whole_pages(size_t size)
{
    return (size + KERNEL_MEMORY_MIN - 1) / KERNEL_MEMORY_MIN * KERNEL_MEMORY_MIN;
}

/* Where the user's code cannot fit, the run goes on until it can say so. */
static size_t take_stimulus_room(size_t available)
{
    size_t kept = stat_room();

    return stimulus_take_room(kept < available ? available - kept : 0)
               ?: stimulus_take_room(available);
}

static void run(void *unused)
{
    const struct platform *platform = session.platform;

    (void)unused;
    session.is_steady = platform->plan->settings.steady;
    output("step inventory");
    identify();

    const char *absence = find_pmu();
    if (absence) {
        output("nopmu %s", absence);
        mishap_end_set_up();
        if (glob_matches("yes", check_fact("rehearse"))) {
            kernels_open(platform->scratch, platform->scratch_size);
            kernels_rehearse();
        }
        return;
    }
    session.counters = select_counters(session.inventory.present);
    FOR_EACH_BIT (counter, session.inventory.present)
        session.masks[counter] = WIDTH_MASK(session.inventory.counters[counter].width);

    size_t code_room = in_whole_pages(generated_room(platform->scratch_size));
    size_t series_room = JOINT_MAX ? in_whole_pages(joint_room(platform->scratch_size)) : 0;
    size_t room = take_stimulus_room(platform->scratch_size - code_room - series_room);
    if (!room) {
        output("error the scratch memory is too small for the stimuli and a kernel");
        return;
    }

    /* These go at the end, so that the kernels' memory keeps its alignment. */
    uint8_t *end = platform->scratch + platform->scratch_size - room - code_room;
    kernels_open(platform->scratch, (size_t)(end - series_room - platform->scratch));
    if (series_room)
        joint_open(end - series_room);
    generated_open(end, code_room);
    alarm_open(&platform->timer, kernels_effort(), session_is_steady());
    stimulus_discover(end + code_room);
    search_run();
    output_inventory();
    if (stimulus_dead() && session.driver->explain)
        mishap_in_set_up(alarm_guard(explain_silence, NULL));
    mishap_end_set_up();
    if (misfit()) {
        output("misfit %s", misfit());
        return;
    }
    checks_run();
    output("step events");
    sweep_run();
    stat_run();
}

void suite_begin(const struct platform *platform, uint32_t core)
{
    session.platform = platform;
    output_start(platform, core);
    output_plan_facts();
    if (platform->describe)
        platform->describe(&observer);
    select_output_scope();
    if (platform->board && !*check_fact("target")) /* a target's name says more */
        output_fact("board", "%s", platform->board);
    if (platform->described_by)
        output_fact("described-by", "%s", platform->described_by);
    if (platform->firmware_fault)
        output_fact("firmware-fault", "%s", platform->firmware_fault);
    if (platform->other_cores) {
        output_fact("other-cores", "%s", platform->other_cores);
        output_fact("known-cores", "%u", platform->known_cores);
    }
}

void suite_test_core(void)
{
    if (session.platform->unusable) {
        output("error %s", session.platform->unusable);
    } else {
        struct arch_trap trap = arch_guard(run, NULL);

        if (trap.count)
            output("error %s", mishap_text(trap));
    }
}

void suite_run(const struct platform *platform)
{
    suite_begin(platform, 0);
    suite_test_core();
    output_finish();
}
