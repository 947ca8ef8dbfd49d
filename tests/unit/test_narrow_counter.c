/* An 8-bit counter yields a series only where no run of it can have wrapped. */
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
    uint32_t cycles, counts, passes;
    uint64_t total, elapsed;
} core;

const char *kernels_ready(__attribute__((unused)) const struct kernel *kernel, uint32_t passes)
{
    core.passes = passes;
    return NULL;
}

void kernels_call(__attribute__((unused)) enum arch_mode mode)
{
    core.total += (uint64_t)core.counts * core.passes;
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

static const char *measure(uint32_t cycles, uint32_t counts, struct series *series)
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
    session.masks[0] = UINT8_MAX;
    core.cycles = cycles;
    core.counts = counts;
    return series_measure(&(struct series_request){.kernel = &kernel}, 1, NULL, series);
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_series_has_the_true_counts),
        cmocka_unit_test(a_short_kernel_is_measured),
        cmocka_unit_test(one_that_wraps_to_zero_is_not_taken_for_silent),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
