/* A surplus at an edge is believed only if it comes again. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "tests/target/kernels.h"
#include "tests/target/portable/edge.h"
#include "tests/target/session.h"

#define RIGHT 5

struct session session;

void kernels_call(__attribute__((unused)) enum arch_mode mode)
{
}

/* Handlers, each longer than the last, strike the first `struck` counts. */
static struct {
    uint64_t count;
    uint32_t struck, taken;
} core;

static struct pmu_edge_count count_edge(__attribute__((unused)) uint32_t counter,
                                        __attribute__((unused)) enum pmu_edge edge)
{
    uint64_t stray = ++core.taken <= core.struck ? 7 * core.taken : 0;

    return (struct pmu_edge_count){.low = RIGHT, .high = RIGHT, .seen = core.count + stray};
}

/* 0 if it is too noisy to tell. */
static uint64_t believed(uint64_t count, uint32_t struck)
{
    static const struct pmu_driver driver = {.edge = count_edge};
    struct pmu_edge_count least;

    core.count = count;
    core.struck = struck;
    core.taken = 0;
    return edge_find_least(&driver, 0, PMU_EDGE_START, &least) ? least.seen : 0;
}

static void handlers_are_never_taken_for_the_count(__attribute__((unused)) void **state)
{
    for (uint32_t struck = 0; struck < 100; struck++) {
        uint64_t seen = believed(RIGHT, struck);

        assert_true(seen == RIGHT || (seen == 0 && struck > 8));
    }
    assert_int_equal(believed(RIGHT, UINT32_MAX), 0);
}

static void a_count_that_is_one_off_shows_through_them(__attribute__((unused)) void **state)
{
    for (uint32_t struck = 0; struck < 8; struck++) {
        assert_int_equal(believed(RIGHT + 1, struck), RIGHT + 1);
        assert_int_equal(believed(RIGHT - 1, struck), RIGHT - 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(handlers_are_never_taken_for_the_count),
        cmocka_unit_test(a_count_that_is_one_off_shows_through_them),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
