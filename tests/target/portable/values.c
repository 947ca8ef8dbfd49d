/* Each bit of a counter: writing it, reading it, and carrying into it. */
#include "tests/target/portable/support.h"

#define AHEAD_MAX 16

/* No pattern repeats in them. */
#define UNEVEN_BITS UINT64_C(0x9e3779b97f4a7c15)

static bool has_room_to_run(const struct check *check)
{
    if (session_mask(check->counter) / 4 < RUN_COUNTS_MAX)
        check_skip("it is too narrow to tell a preset from what it counts meanwhile");
    return session_mask(check->counter) / 4 >= RUN_COUNTS_MAX;
}

/* The bits that read back wrong, on a counter that does not rest and so shows only its high ones.
 */
static inline uint64_t wrong_high_bits(const struct meter *meter, uint64_t value, bool has_flags)
{
    const struct pmu_driver *driver = session.driver;
    uint32_t counter = meter->slot.counter;
    uint64_t wrong = UINT64_MAX;
    struct repeat repeat = {BUDGET_SOME};

    do {
        if (has_flags)
            driver->clear_overflows(BIT(counter));
        driver->write(counter, value & ~RUN_COUNTS_MAX);
        driver->start(&meter->group);
        wrong &= (driver->read(counter) ^ value) & ~RUN_COUNTS_MAX;
        driver->stop(&meter->group);
    } while (repeat_again(&repeat, !wrong));
    return wrong;
}

struct misreading {
    uint64_t lost;
    uint64_t gained;
};

static void note_wrong_bits(struct misreading *misreading, uint64_t value, uint64_t wrong)
{
    misreading->lost |= wrong & value;
    misreading->gained |= wrong & ~value;
}

/* These write each of `bits` alone as a one, and then alone as a zero. */

__attribute__((noinline)) static void read_back_at_rest(uint32_t counter, uint64_t bits,
                                                        struct misreading *misreading)
{
    const struct pmu_driver *driver = session.driver;
    uint64_t mask = session_mask(counter);

    for (uint64_t bit = bits & -bits; bit & bits; bit <<= 1) {
        /* A loop with a fixed period may never meet a cycle in which writes are lost. */
        if (bit & UNEVEN_BITS)
            __asm__ volatile("nop");
        driver->write(counter, bit);

        uint64_t seen = driver->read(counter);
        if (__builtin_expect(seen != bit, false))
            note_wrong_bits(misreading, bit, seen ^ bit);
        driver->write(counter, mask & ~bit);
        seen = driver->read(counter);
        if (__builtin_expect(seen != (mask & ~bit), false))
            note_wrong_bits(misreading, mask & ~bit, seen ^ (mask & ~bit));
    }
}

static void read_back_running(const struct meter *meter, uint64_t bits,
                              struct misreading *misreading)
{
    uint64_t mask = meter_mask(&meter->group);
    bool has_flags = portable_has(meter->slot.counter, PMU_FLAGS);

    for (uint64_t bit = bits & -bits; bit & bits; bit <<= 1) {
        note_wrong_bits(misreading, bit, wrong_high_bits(meter, bit, has_flags));
        note_wrong_bits(misreading, mask & ~bit, wrong_high_bits(meter, mask & ~bit, has_flags));
    }
}

/* Each bit can be written alone as a one and as a zero, and reads back so. */
PORTABLE_CHECK(write_read, "write-read", PMU_TOPIC_VALUE, CHECK_EACH | PMU_WRITES)
{
    uint64_t mask = session_mask(check->counter);
    uint64_t bits = portable_has(check->counter, PMU_WRITES_LOW_WORD) ? INT32_MAX : mask;
    bool rests = portable_rests(check->counter);
    struct misreading misreading = {0};
    struct meter meter;

    if (!rests) {
        if (!has_room_to_run(check))
            return;
        bits &= ~RUN_COUNTS_MAX;
        check_note("it cannot be read at rest, so the low 20 bits were left out");
    }
    if (!portable_open(check, &meter))
        return;
    if (rests)
        read_back_at_rest(check->counter, bits, &misreading);
    else
        read_back_running(&meter, bits, &misreading);
    meter_close(&meter);
    expect_equal("ones-read-as-zero", 0, misreading.lost);
    expect_equal("zeros-read-as-one", 0, misreading.gained);
}

/* Its counts are compared exactly, so every call must run the same instructions. */
__attribute__((noinline)) static uint64_t
value_after_run(const struct check *check, const struct meter *meter, uint64_t preset)
{
    const struct stimulus *stimulus = check->stimulus;

    if (kernels_ready(stimulus->kernel, stimulus->passes))
        return preset;
    portable_start_from(meter, preset);
    kernels_call(arch_home_mode());

    uint64_t value = meter_read(&meter->group);
    check->driver->stop(&meter->group);
    return value;
}

/* The same run from zero, and from just below a boundary. */
enum {
    PLAIN,
    ACROSS,
    CROSSING_RUNS
};

struct crossing {
    struct tally runs[CROSSING_RUNS];
    uint64_t high_bits;
    bool decided;
};

static void run_across(const struct check *check, const struct meter *meter, uint64_t boundary,
                       struct crossing *crossing)
{
    uint64_t mask = session_mask(check->counter);
    struct tally *runs = crossing->runs;
    struct repeat repeat = {BUDGET_MANY, CROSSING_RUNS, runs};

    do {
        tally_add(&runs[PLAIN], value_after_run(check, meter, 0));

        uint64_t quarter = runs[PLAIN].least / 4;
        uint64_t preset = (boundary - (quarter < AHEAD_MAX ? quarter + 1 : AHEAD_MAX)) & mask;
        uint64_t value = value_after_run(check, meter, preset);
        tally_add(&runs[ACROSS], (value - preset) & RUN_COUNTS_MAX);
        if (!repeat.rounds || crossing->high_bits != boundary)
            crossing->high_bits = value & ~RUN_COUNTS_MAX;
    } while (repeat_again(
        &repeat, crossing->high_bits == boundary &&
                     (!check->stimulus->exact || runs[ACROSS].least == runs[PLAIN].least)));
    crossing->decided = !repeat_is_spent(&repeat);
}

static void cross(const struct check *check, uint64_t boundary)
{
    struct crossing crossing = {0};
    struct meter meter;

    if (!portable_can_write(check->counter, (boundary - 1) & session_mask(check->counter))) {
        check_skip("no write can bring it near that value");
        return;
    }
    if (!has_room_to_run(check) || !portable_open(check, &meter))
        return;
    run_across(check, &meter, boundary, &crossing);
    meter_close(&meter);

    uint64_t plain = crossing.runs[PLAIN].least;
    uint64_t across = crossing.runs[ACROSS].least;
    if (!plain || plain > RUN_COUNTS_MAX / 4) {
        check_unchecked("a run from zero gave no count to compare with");
        return;
    }
    if (!expect_equal("high-bits-after-crossing", boundary, crossing.high_bits))
        return;
    if (check->stimulus->exact && crossing.decided)
        expect_equal("counts-lost-or-gained", plain, across);
}

/* A carry runs through every bit into the top one that the counter is said to have. */
PORTABLE_CHECK(width, "width", PMU_TOPIC_VALUE, CHECK_EACH | PMU_WRITES)
{
    uint32_t bits = check->inventory->counters[check->counter].width;

    check_note("%u bits%s", bits,
               portable_has(check->counter, PMU_WIDTH_PROBED) ? ", found by writing" : "");
    cross(check, BIT(bits - 1));
}

/* A counter that is wider than 32 bits crosses 2^32 without losing or gaining a count. */
PORTABLE_CHECK(cross_32_bits, "cross-32-bits", PMU_TOPIC_VALUE, CHECK_EACH | PMU_WRITES)
{
    if (session_mask(check->counter) > UINT32_MAX)
        cross(check, BIT(32));
    else
        check_skip("it has no more than 32 bits");
}

/* At its full width the counter wraps to zero and counts on, with no bit above that width. */
PORTABLE_CHECK(wrap, "wrap", PMU_TOPIC_VALUE, CHECK_EACH | PMU_WRITES)
{
    cross(check, 0);
}
