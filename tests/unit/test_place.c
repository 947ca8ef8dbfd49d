#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "pmu/pmu.h"

#define COUNTERS 4
#define ALL      ((1U << COUNTERS) - 1)

static bool can_be_placed(const uint32_t *masks, uint32_t count, uint32_t taken)
{
    for (uint32_t counter = 0; count && counter < COUNTERS; counter++)
        if ((*masks & ~taken) >> counter & 1 &&
            can_be_placed(masks + 1, count - 1, taken | 1U << counter))
            return true;
    return !count;
}

/* Every group of four events on four counters, each event with its counters split in two choices.
 */
static void a_placement_is_found_whenever_one_exists(void **state)
{
    (void)state;
    for (uint32_t packed = 0; packed < 1U << COUNTERS * COUNTERS; packed++) {
        uint32_t masks[COUNTERS];
        struct pmu_event events[COUNTERS];
        struct pmu_slot slots[COUNTERS];
        struct pmu_group group = {.count = COUNTERS, .slots = slots};

        for (uint32_t index = 0; index < COUNTERS; index++) {
            masks[index] = packed >> index * COUNTERS & ALL;
            events[index] = (struct pmu_event){
                2, {{.counters = masks[index] & 0x5}, {.counters = masks[index] & 0xa}}};
            slots[index] = (struct pmu_slot){.event = &events[index], .allowed = PMU_ANY_COUNTER};
        }

        bool placed = pmu_place(&group, ALL);
        assert_int_equal(placed, can_be_placed(masks, COUNTERS, 0));
        for (uint32_t index = 0; placed && index < COUNTERS; index++)
            assert_true(pmu_slot_choice(&slots[index])->counters >> slots[index].counter & 1);
        assert_true(!placed || group.counters == ALL);
    }
}

static void both_limits_on_a_slot_hold(void **state)
{
    struct pmu_event event = {1, {{.counters = PMU_ANY_COUNTER}}};
    struct pmu_slot slot = {.event = &event, .allowed = UINT64_C(3) << 62};
    struct pmu_group group = {.count = 1, .slots = &slot};

    (void)state;
    assert_false(pmu_place(&group, ALL));
    assert_true(pmu_place(&group, ALL | UINT64_C(1) << 63));
    assert_int_equal(slot.counter, 63);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_placement_is_found_whenever_one_exists),
        cmocka_unit_test(both_limits_on_a_slot_hold),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
