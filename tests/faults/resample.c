/*
 * The image's own sampling, built for the host, on a core that repeats the counts of a log under
 * the models' noise. Usage: resample LEVEL SEED. Each line of input is a series:
 *
 *     KIND KERNEL COUNTERS EXACT TIMED SHARE CYCLES LENGTHS, and for each length PASSES LEAST
 * SPREAD
 *
 * COUNTERS is a mask, TIMED says that the event counts cycles, SHARE is what it counts in each
 * instruction of a handler, and CYCLES are those of a pass. The output is the records that the
 * image would print for each series, and then an empty line.
 */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "qemu/model/core/noise.h"
#include "tests/target/output.h"
#include "tests/target/series.h"
#include "wire/record.h"

#define HARNESS_CYCLES 60
#define USUAL_LONGEST  256

struct session session;

static struct plan plan;

static struct {
    char kind[8];
    uint32_t kernel, exact, timed;
    uint64_t counters;
    double share, cycles;
    double least[PLAN_LENGTHS_MAX], spread[PLAN_LENGTHS_MAX];
} logged;

static struct {
    uint32_t passes;
    uint64_t cycle, total;
} core;

static char text[RECORD_MAX];
static struct format_buffer record;

struct format_buffer *output_begin(void)
{
    record = (struct format_buffer){text, text + RECORD_MAX, false};
    return &record;
}

void output_end(void)
{
    printf("%.*s\n", (int)(record.next - text), text);
}

uint32_t kernels_number(__attribute__((unused)) const struct kernel *kernel)
{
    return logged.kernel;
}

const char *kernels_ready(__attribute__((unused)) const struct kernel *kernel, uint32_t passes)
{
    core.passes = passes;
    return NULL;
}

void alarm_restart(void)
{
}

static double fraction(void)
{
    return (double)noise_below(UINT32_MAX) / UINT32_MAX;
}

/* At a length that the log lacks, the count lies on the line through its first and last. */
static double quiet_count(void)
{
    const uint32_t *lengths = plan.settings.lengths;
    uint32_t last = plan.settings.length_count - 1;

    for (uint32_t index = 0; index <= last; index++)
        if (lengths[index] == core.passes)
            return logged.least[index] + logged.spread[index] * noise_below(2);
    return logged.least[0] + (logged.least[last] - logged.least[0]) *
                                 ((double)core.passes - lengths[0]) / (lengths[last] - lengths[0]);
}

void kernels_call(__attribute__((unused)) enum arch_mode mode)
{
    uint64_t cycles = HARNESS_CYCLES + (uint64_t)(logged.cycles * core.passes);
    double count = quiet_count();
    double rate = count / (double)cycles;

    for (core.cycle += cycles; core.cycle > noise_next_cycle;) {
        struct disturbance disturbance = noise_disturb(noise_next_cycle);

        core.cycle += disturbance.delay + disturbance.handler;
        count += logged.timed * disturbance.delay;
        count += floor(logged.share * disturbance.handler + fraction());
        count -= disturbance.hides && !logged.timed && fraction() < rate;
    }
    core.total += (uint64_t)fmax(round(count), 0);
}

static const char *program(struct pmu_group *group)
{
    group->slots->counter = (uint8_t)__builtin_ctzll(group->slots->allowed);
    return NULL;
}

static void ignore(__attribute__((unused)) const struct pmu_group *group)
{
}

static uint64_t read_counter(__attribute__((unused)) uint32_t counter)
{
    return core.total;
}

/* NOLINTBEGIN(cert-err34-c): replay.py writes the input. */
static bool read_series(void)
{
    uint32_t count;

    if (scanf("%7s %u %" SCNu64 " %u %u %lf %lf %u", logged.kind, &logged.kernel, &logged.counters,
              &logged.exact, &logged.timed, &logged.share, &logged.cycles, &count) != 8 ||
        count > PLAN_LENGTHS_MAX)
        return false;
    plan.settings.length_count = count;
    for (uint32_t index = 0; index < count; index++)
        if (scanf("%u %lf %lf", &plan.settings.lengths[index], &logged.least[index],
                  &logged.spread[index]) != 3)
            return false;
    return true;
}
/* NOLINTEND(cert-err34-c) */

static void measure(void)
{
    uint32_t longest = plan.settings.lengths[plan.settings.length_count - 1];
    struct kernel kernel = {.longest = longest == USUAL_LONGEST ? 0 : longest};
    struct series_request request = {.kernel = &kernel, .exact = logged.exact};
    struct series series[SERIES_WITNESSES];
    struct witnesses witnesses = {0};
    const char *refusal;

    for (uint32_t index = 0; index < SERIES_WITNESSES; index++) {
        witnesses.counters[index] = logged.counters & -logged.counters;
        logged.counters &= logged.counters - 1;
    }

    uint32_t count = series_witness(&request, &witnesses, series, &refusal);
    for (uint32_t index = 0; index < count; index++)
        series_output(logged.kind, &kernel, &series[index]);
    printf("\n");
}

int main(int count, char **arguments)
{
    static const struct platform platform = {.plan = &plan};
    static const struct pmu_driver driver = {
        .program = program, .release = ignore, .start = ignore, .read = read_counter};

    if (count != 3 || strtoul(arguments[1], NULL, 0) >= NOISE_LEVELS) {
        fprintf(stderr, "usage: resample LEVEL SEED\n");
        return 2;
    }
    noise_open((uint32_t)strtoul(arguments[1], NULL, 0), strtoull(arguments[2], NULL, 0));
    session = (struct session){.platform = &platform, .driver = &driver};
    for (uint32_t counter = 0; counter < PMU_COUNTERS_MAX; counter++)
        session.masks[counter] = UINT64_MAX;
    while (read_series())
        measure();
    return feof(stdin) ? 0 : 2;
}
