/* The snapshot area of SBI v2.0, which a firmware need not implement. */
#include "arch/riscv/sbi-kernels/prepare.h"
#include "tests/target/sbi/support.h"

#define CLAUSE "SBI v2.0 PMU snapshot_set_shmem"

#define FILLER        UINT64_C(0xa5a5a5a5a5a5a5a5)
#define NEAR_THE_WRAP 4

/* Both go by a counter's distance from the call's counter_idx_base. */
struct snapshot {
    uint64_t counter_overflow_bitmap;
    uint64_t counter_values[64];
};

static long set_area(uint64_t low, uint64_t high, uint64_t flags)
{
    return sbi_call(SBI_PMU, SBI_PMU_SNAPSHOT_SET_SHMEM, low, high, flags, 0, 0, 0).error;
}

static long drop_area(void)
{
    return set_area(UINT64_MAX, UINT64_MAX, 0);
}

/* Runs `body` on each of the counters, with the area set. */
static void with_area(const struct check *check, uint64_t counters,
                      void (*body)(const struct check *check))
{
    long error;

    if (!need_version(2))
        return;
    error = set_area((uintptr_t)shared_page(), 0, 0);
    if (error == SBI_ERR_NOT_SUPPORTED) {
        check_skip("the firmware has no snapshot area");
    } else if (error == SBI_ERR_FAILED) {
        check_skip("refused by firmware: the snapshot area");
    } else if (error) {
        expect_error("set-area", SBI_SUCCESS, error);
    } else {
        try_each(check, counters, body);
        drop_area();
    }
}

/* Configures the counter and fills the area. Returns the area, or NULL to give up on the counter.
 */
static struct snapshot *arrange(const struct check *check, uint64_t bitmap)
{
    struct snapshot *area = shared_page();

    if (!need_room_for_preset(check) || !need_counter(check->counter))
        return NULL;
    area->counter_overflow_bitmap = bitmap;
    for (size_t index = 0; index < ARRAY_SIZE(area->counter_values); index++)
        area->counter_values[index] = FILLER;
    return area;
}

static uint64_t values_changed(const struct snapshot *area)
{
    uint64_t changed = 0;

    for (size_t index = 0; index < ARRAY_SIZE(area->counter_values); index++)
        changed |= area->counter_values[index] != FILLER ? BIT(index) : 0;
    return changed;
}

static bool expect_snapshot(uint32_t counter, uint32_t distance)
{
    return expect_error(
        "stop", SBI_SUCCESS,
        sbi_pmu_stop(counter - distance, BIT(distance), SBI_PMU_STOP_FLAG_TAKE_SNAPSHOT));
}

/* Runs `body` with the counter as the call's base, and then with the base at 0. */
static void at_each_distance(const struct check *check,
                             void (*body)(const struct check *check, uint32_t distance))
{
    body(check, 0);
    if (check->counter) {
        check->driver->reset();
        body(check, check->counter);
    }
}

static void take_at(const struct check *check, uint32_t distance)
{
    struct snapshot *area = arrange(check, 0);

    if (!area)
        return;
    sbi_pmu_start(check->counter, 1, SBI_PMU_START_SET_INIT_VALUE, PRESET);
    if (!expect_snapshot(check->counter, distance))
        return;
    expect_unless_stalled("value", PRESET, PRESET + SLACK, area->counter_values[distance]);
    expect_equal("values-changed", BIT(distance), values_changed(area));
    if (!sbi_pmu.sscofpmf)
        expect_equal("bitmap", 0, area->counter_overflow_bitmap);
}

static void try_take(const struct check *check)
{
    at_each_distance(check, take_at);
}

/* TAKE_SNAPSHOT saves each counter's value at its distance from the base, and no other value. */
CHECK(snapshot_take, "snapshot-take", "SBI v2.0 PMU counter_stop TAKE_SNAPSHOT", CHECK_ONCE)
{
    with_area(check, check->live, try_take);
}

static void start_at(const struct check *check, uint32_t distance)
{
    struct snapshot *area = arrange(check, 0);

    if (!area)
        return;
    preset(check->counter, 0, 0);
    area->counter_values[distance] = PRESET;
    if (expect_error("start", SBI_SUCCESS,
                     sbi_pmu_start(check->counter - distance, BIT(distance),
                                   SBI_PMU_START_FLAG_INIT_SNAPSHOT, 0)))
        expect_value("value", check->counter, PRESET);
}

static void try_start(const struct check *check)
{
    at_each_distance(check, start_at);
}

/* INIT_SNAPSHOT starts each counter from its value in the area. */
CHECK(snapshot_start, "snapshot-start", "SBI v2.0 PMU counter_start INIT_SNAPSHOT", CHECK_ONCE)
{
    with_area(check, check->live, try_start);
}

static void overflow_at(const struct check *check, uint32_t distance)
{
    uint32_t counter = check->counter;
    uint64_t top = WIDTH_MASK(check->inventory->counters[counter].width);
    struct snapshot *area = arrange(check, BIT(distance));

    if (!area)
        return;
    sbi_pmu_start(counter, 1, SBI_PMU_START_SET_INIT_VALUE, top - top / 4);
    if (!expect_snapshot(counter, distance))
        return;
    expect_equal("bit-without-wrap", 0, area->counter_overflow_bitmap & BIT(distance));

    area->counter_overflow_bitmap = 0;
    sbi_pmu_start(counter, 1, SBI_PMU_START_SET_INIT_VALUE, top - NEAR_THE_WRAP);
    check_provoke(check->stimulus, check->stimulus->passes);
    if ((sbi_pmu_read(counter) & top) > top / 2)
        check_unchecked("a counter did not wrap");
    else if (expect_snapshot(counter, distance))
        expect_equal("bitmap-after-wrap", BIT(distance), area->counter_overflow_bitmap);
}

static void try_overflow(const struct check *check)
{
    at_each_distance(check, overflow_at);
}

/* TAKE_SNAPSHOT sets a counter's bit in the overflow bitmap if it wrapped, and else clears it. */
CHECK(snapshot_overflow, "snapshot-overflow", "SBI v2.0 PMU counter_stop TAKE_SNAPSHOT",
      CHECK_ONCE | PMU_FLAGS)
{
    with_area(check, check->live & sbi_pmu.programmable, try_overflow);
}

static void try_without_flags(const struct check *check)
{
    struct snapshot *area = arrange(check, FILLER);

    if (!area)
        return;
    preset(check->counter, PRESET, 0);
    expect_equal("values-changed", 0, values_changed(area));
    expect_equal("bitmap", FILLER, area->counter_overflow_bitmap);
}

/* A start and a stop without the snapshot flags do not write to the area. */
CHECK(snapshot_untouched, "snapshot-untouched", CLAUSE, CHECK_ONCE)
{
    with_area(check, check->live, try_without_flags);
}

static void try_arguments(__attribute__((unused)) const struct check *check)
{
    uintptr_t address = (uintptr_t)shared_page();

    expect_error("flags", SBI_ERR_INVALID_PARAM, set_area(address, 0, BIT(63)));
    expect_error("unaligned", SBI_ERR_INVALID_PARAM, set_area(address + sizeof(uint64_t), 0, 0));
    expect_bad_address("no-memory", set_area(address + BEYOND_MEMORY, 0, 0));
    expect_bad_address("high-half", set_area(address, 1, 0));
    expect_error("disable", SBI_SUCCESS, drop_area());
}

/* Flags or an unaligned address give INVALID_PARAM, and an address with no memory is refused. */
CHECK(snapshot_arguments, "snapshot-arguments", CLAUSE, CHECK_ONCE)
{
    with_area(check, lowest(check->live), try_arguments);
}

/* With no area, or one that was disabled again, both snapshot flags give NO_SHMEM. */
CHECK(snapshot_missing, "snapshot-missing", "SBI v2.0 PMU counter_start and counter_stop",
      CHECK_ONCE)
{
    uint32_t counter = bit_next(check->live, 0);

    if (!need_version(2) || !need_counter(counter))
        return;
    set_area((uintptr_t)shared_page(), 0, 0);
    drop_area();
    expect_error("start", SBI_ERR_NO_SHMEM,
                 sbi_pmu_start(counter, 1, SBI_PMU_START_FLAG_INIT_SNAPSHOT, 0));
    sbi_pmu_start(counter, 1, 0, 0);
    expect_error("stop", SBI_ERR_NO_SHMEM,
                 sbi_pmu_stop(counter, 1, SBI_PMU_STOP_FLAG_TAKE_SNAPSHOT));
}
