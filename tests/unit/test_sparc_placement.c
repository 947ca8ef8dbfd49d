/* SPARC64's events on its counters: the real table, the real encoder and the real placement. */
#include <stdlib.h>

#include "pmu/pmu.h"
#include "tests/unit/table_files.h"

#define COUNTERS 8
#define ALL      0xff
#define TRIALS   20000
#define SEED     64

static uint64_t counters_of(const struct pmu_event *event)
{
    uint64_t counters = 0;

    for (uint32_t choice = 0; choice < event->choice_count; choice++)
        counters |= event->choices[choice].counters;
    return counters;
}

static bool brute_force(const struct pmu_slot *slots, uint32_t count, uint64_t taken)
{
    for (uint32_t counter = 0; count && counter < COUNTERS; counter++)
        if ((counters_of(slots->event) & ~taken) >> counter & 1 &&
            brute_force(slots + 1, count - 1, taken | 1U << counter))
            return true;
    return !count;
}

/* Returns whether the group has a place. */
static bool agrees_with_brute_force(struct pmu_slot *slots, uint32_t count)
{
    struct pmu_group group = {.count = count, .slots = slots};
    bool placed = pmu_place(&group, ALL);

    assert_int_equal(placed, brute_force(slots, count, 0));
    for (uint32_t index = 0; placed && index < count; index++)
        assert_true(pmu_slot_choice(&slots[index])->counters >> slots[index].counter & 1);
    if (placed)
        assert_int_equal(__builtin_popcountll(group.counters), count);
    return placed;
}

typedef LIST(struct pmu_event) event_list;

/* Events that fit the same counters are alike to placement, so one of each kind is kept. */
static event_list kinds_of_event(void)
{
    struct table table = load_table(NULL, "sparc64-vii", NULL);
    bool seen[ALL + 1] = {0};
    event_list kinds = {0};

    FOR_EACH (entry, table.events) {
        struct pmu_event event;

        assert_null(sun4u_encoder.encode(&entry->fields, &event));
        if (!seen[counters_of(&event)])
            *LIST_ADD(kinds) = event;
        seen[counters_of(&event)] = true;
    }
    return kinds;
}

static void every_ordered_group_of_four_is_placed_if_it_can_be(void **state)
{
    event_list kinds = kinds_of_event();
    size_t groups = kinds.count * kinds.count * kinds.count * kinds.count;
    struct pmu_slot slots[4];

    (void)state;

    /* All eight counters, each one alone, and seven sets of two or three. */
    assert_int_equal(kinds.count, 16);
    for (size_t group = 0; group < groups; group++) {
        for (size_t index = 0, rest = group; index < COUNT_OF(slots); index++, rest /= kinds.count)
            slots[index] =
                (struct pmu_slot){PMU_ANY_COUNTER, &kinds.items[rest % kinds.count], 0, 0};
        agrees_with_brute_force(slots, COUNT_OF(slots));
    }
}

static void random_groups_of_up_to_nine_are_placed_if_they_can_be(void **state)
{
    event_list kinds = kinds_of_event();
    unsigned short seed[3] = {SEED};
    struct pmu_slot slots[COUNTERS + 1];
    uint32_t full_groups = 0;

    (void)state;
    for (uint32_t trial = 0; kinds.count && trial < TRIALS; trial++) {
        uint32_t count = 5 + trial % 5;

        for (uint32_t index = 0; index < count; index++)
            slots[index] = (struct pmu_slot){
                PMU_ANY_COUNTER, &kinds.items[(size_t)nrand48(seed) % kinds.count], 0, 0};
        full_groups += agrees_with_brute_force(slots, count) && count == COUNTERS;
    }
    assert_in_range(full_groups, 1, TRIALS / 5 - 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_ordered_group_of_four_is_placed_if_it_can_be),
        SCRATCH_TEST(random_groups_of_up_to_nine_are_placed_if_they_can_be),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
