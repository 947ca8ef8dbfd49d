/* A stray count is no leak into a counter that should be quiet, and a small leak is no stray. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "tests/target/portable/share.h"

#define PASSES   13
#define PER_PASS 10

struct session session;

static const struct kernel alu;
static const struct pmu_event quiet_event;
static struct stimulus busy = {.kernel = &alu, .passes = PASSES, .exact = true};

/* The quiet event gets `strays` in any longer loop, and one in `leak` of the busy event's. */
static struct {
    uint32_t strays, leak, passes;
    uint32_t calls, wander; /* each call of a long loop counts `wander` more than the last */
    bool quiet;
    uint64_t total;
} core;

static enum {
    UNSTATED,
    HELD,
    BROKEN
} outcome;

enum arch_mode arch_home_mode(void)
{
    return (enum arch_mode)0;
}

const struct kernel *kernels_alu(void)
{
    return &alu;
}

const char *kernels_ready(__attribute__((unused)) const struct kernel *kernel, uint32_t passes)
{
    core.passes = passes;
    return NULL;
}

void kernels_call(__attribute__((unused)) enum arch_mode mode)
{
    uint32_t counts = PER_PASS * core.passes;

    if (core.quiet)
        counts = (core.leak ? counts / core.leak : 0) +
                 (core.passes > GROWTH_BASE_PASSES ? core.strays : 0);
    if (counts && core.passes > GROWTH_BASE_PASSES)
        counts += core.wander * core.calls++;
    core.total += counts;
}

const struct stimulus *check_stimulus(__attribute__((unused)) uint32_t counter)
{
    return &busy;
}

struct pmu_group crowd_member(const struct pmu_group *group,
                              __attribute__((unused)) uint32_t counter)
{
    return *group;
}

bool expect_range(__attribute__((unused)) const char *what, uint64_t low, uint64_t high,
                  uint64_t seen)
{
    outcome = seen >= low && seen <= high ? HELD : BROKEN;
    return outcome == HELD;
}

bool expect_equal(const char *what, uint64_t wanted, uint64_t seen)
{
    return expect_range(what, wanted, wanted, seen);
}

void check_unchecked(__attribute__((unused)) const char *reason)
{
    outcome = UNSTATED;
}

static const char *program(struct pmu_group *group)
{
    core.quiet = group->slots->event == &quiet_event;
    core.calls = 0;
    return NULL;
}

static void ignore(__attribute__((unused)) const struct pmu_group *group)
{
}

static uint64_t read_counter(__attribute__((unused)) uint32_t counter)
{
    return core.total;
}

static void expect_share_of(uint32_t strays, uint32_t leak, enum share wanted, bool is_steady)
{
    static const struct pmu_driver driver = {
        .program = program, .release = ignore, .start = ignore, .read = read_counter};
    struct pmu_slot slot = {.event = &quiet_event};
    struct pmu_group group = {.count = 1, .slots = &slot};

    session = (struct session){.driver = &driver, .is_steady = is_steady};
    session.masks[0] = UINT64_MAX;
    core.strays = strays;
    core.leak = leak;
    outcome = UNSTATED;
    expect_share(&(struct check){0}, "percent", &busy,
                 (struct setting){.group = &group, .kernel = busy.kernel}, wanted);
}

static void expect_quiet(uint32_t strays, uint32_t leak)
{
    expect_share_of(strays, leak, SHARE_NONE, false);
}

static void a_mispredicted_loop_exit_is_no_leak(__attribute__((unused)) void **state)
{
    for (uint32_t strays = 0; strays <= GROWTH_DOUBT; strays++) {
        expect_quiet(strays, 0);
        assert_int_equal(outcome, HELD);
    }
}

static void a_leak_of_one_in_a_hundred_or_more_fails(__attribute__((unused)) void **state)
{
    for (uint32_t leak = 1; leak <= 100; leak++) {
        expect_quiet(0, leak);
        assert_int_equal(outcome, BROKEN);
    }
}

static void on_rtl_alone_misses_need_not_repeat(__attribute__((unused)) void **state)
{
    static const struct kernel missing;

    busy = (struct stimulus){.kernel = &missing, .passes = PASSES};
    core.wander = 2;
    for (uint32_t leak = 0; leak <= 4; leak++) {
        for (uint32_t is_steady = 0; is_steady <= 1; is_steady++) {
            expect_share_of(0, leak, SHARE_ALL, is_steady);
            assert_int_equal(outcome == HELD, is_steady && leak == 1);
            expect_share_of(0, leak, SHARE_NONE, is_steady);
            assert_true(outcome != HELD || !leak);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mispredicted_loop_exit_is_no_leak),
        cmocka_unit_test(a_leak_of_one_in_a_hundred_or_more_fails),
        cmocka_unit_test(on_rtl_alone_misses_need_not_repeat),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
