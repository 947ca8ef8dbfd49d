/* A series holds no run that can have wrapped, and does not end on a line that noise drew. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "tests/target/series.h"

#define HARNESS_CYCLES 100

struct session session;

/* A core on which each pass takes `cycles`, and `counts` of those move the counter. */
static struct {
    uint32_t cycles, counts, passes, calls;
    uint32_t glance, losing_call; /* that call, counted from 1, loses a count */
    uint32_t struck;              /* so many runs get 1, 2 or 3 stray counts, by their length */
    uint64_t total, elapsed;
} core;

const char *kernels_ready(__attribute__((unused)) const struct kernel *kernel, uint32_t passes)
{
    core.passes = passes;
    return NULL;
}

void alarm_restart(void)
{
}

void kernels_call(__attribute__((unused)) enum arch_mode mode)
{
    core.total += (uint64_t)core.counts * core.passes - (++core.calls == core.losing_call);
    if (core.struck && core.passes >= 64) {
        core.struck--;
        core.total += (core.passes + 32) / 96;
    }
    core.elapsed = HARNESS_CYCLES + (uint64_t)core.cycles * core.passes;
}

static const char *program(__attribute__((unused)) struct pmu_group *group)
{
    return NULL;
}

static void ignore(__attribute__((unused)) const struct pmu_group *group)
{
}

static uint64_t read_counter(__attribute__((unused)) uint32_t counter)
{
    return (uint8_t)core.total;
}

static uint64_t ceiling(__attribute__((unused)) const struct pmu_group *group)
{
    return core.elapsed;
}

static const char *measure_with(uint64_t mask, bool exact, struct series *series)
{
    static const struct plan plan = {.settings = {.length_count = 3, .lengths = {64, 160, 256}}};
    static const struct platform platform = {.plan = &plan};
    static const struct pmu_driver driver = {.program = program,
                                             .release = ignore,
                                             .start = ignore,
                                             .read = read_counter,
                                             .ceiling = ceiling};
    static const struct kernel kernel;

    session = (struct session){.platform = &platform, .driver = &driver};
    session.masks[0] = mask;
    return series_measure(
        &(struct series_request){.kernel = &kernel, .exact = exact, .glance = core.glance}, 1, NULL,
        series);
}

static const char *measure(uint32_t cycles, uint32_t counts, struct series *series)
{
    core.cycles = cycles;
    core.counts = counts;
    return measure_with(UINT8_MAX, false, series);
}

static void every_series_has_the_true_counts(__attribute__((unused)) void **state)
{
    for (uint32_t cycles = 1; cycles <= 600; cycles++) {
        for (uint32_t counts = 0; counts <= cycles; counts++) {
            struct series series;
            const char *refusal = measure(cycles, counts, &series);

            assert_true(!refusal || refusal == series_too_long);
            for (uint32_t index = 0; !refusal && index < series.count; index++)
                assert_int_equal(series.tallies[index].most, counts * series.passes[index]);
        }
    }
}

static void a_short_kernel_is_measured(__attribute__((unused)) void **state)
{
    struct series series;

    assert_null(measure(40, 24, &series));
    assert_true(series_has_slope(&series, 24));
}

static void one_that_wraps_to_zero_is_not_taken_for_silent(__attribute__((unused)) void **state)
{
    struct series series;

    assert_ptr_equal(measure(300, 256, &series), series_too_long);
    assert_int_equal(series.counters, 0);
}

static void stray_counts_on_a_line_are_measured_again(__attribute__((unused)) void **state)
{
    for (uint32_t rounds = 2; rounds <= 6; rounds++) {
        struct series series;

        core.counts = 0;
        core.struck = 3 * rounds;
        assert_null(measure_with(UINT32_MAX, true, &series));
        assert_true(series_has_slope(&series, 0));
    }
}

#define WARMING_CALLS 2

static uint32_t rounds_with_glance(uint32_t glance, uint32_t losing_call, struct series *series)
{
    core = (__typeof__(core)){.glance = glance, .losing_call = losing_call};
    assert_null(measure_with(UINT32_MAX, true, series));
    core.glance = core.losing_call = 0;
    return (core.calls - WARMING_CALLS) / series->count;
}

static void only_a_round_that_meets_its_glance_is_enough(__attribute__((unused)) void **state)
{
    struct series series;

    assert_int_equal(rounds_with_glance(1, 0, &series), 1);
    assert_true(series_has_slope(&series, 0));
    assert_int_equal(rounds_with_glance(0, 0, &series), 2);
    assert_int_equal(rounds_with_glance(2, 0, &series), 2);
    for (uint32_t index = 0; index < series.count; index++) {
        assert_true(rounds_with_glance(1, WARMING_CALLS + 1 + index, &series) > 1);
        assert_int_not_equal(series.tallies[index].least, series.tallies[index].most);
    }
}

static void a_skim_is_short_only_where_nothing_counts(__attribute__((unused)) void **state)
{
    static const struct kernel kernel = {.longest = 16};
    struct series series;

    for (uint32_t counts = 0; counts <= 1; counts++) {
        core = (__typeof__(core)){0};
        assert_null(measure_with(UINT32_MAX, true, &series));
        core.counts = counts;
        assert_null(series_skim(&(struct series_request){.kernel = &kernel}, 1, &series));
        assert_int_equal(series.counters, 1);
        assert_true(series_has_slope(&series, counts));
        assert_int_equal(tally_repeats(series.tallies), counts);
    }
    core = (__typeof__(core)){0};
}

static void a_skim_keeps_the_spread_of_a_first_round(__attribute__((unused)) void **state)
{
    static const struct kernel kernel;
    struct series series;

    assert_null(measure_with(UINT32_MAX, true, &series));
    core.struck = 1;
    assert_null(series_skim(&(struct series_request){.kernel = &kernel}, 1, &series));
    assert_int_equal(series.tallies[0].most, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_series_has_the_true_counts),
        cmocka_unit_test(a_short_kernel_is_measured),
        cmocka_unit_test(one_that_wraps_to_zero_is_not_taken_for_silent),
        cmocka_unit_test(stray_counts_on_a_line_are_measured_again),
        cmocka_unit_test(a_skim_is_short_only_where_nothing_counts),
        cmocka_unit_test(a_skim_keeps_the_spread_of_a_first_round),
        cmocka_unit_test(only_a_round_that_meets_its_glance_is_enough),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
