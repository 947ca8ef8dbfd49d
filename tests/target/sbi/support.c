#include "tests/target/sbi/support.h"

/* The counter that try_each() is at. */
static const char *subject = "";

static const char *error_name(long error)
{
    static const char *const names[] = {"SUCCESS",           "FAILED",          "NOT_SUPPORTED",
                                        "INVALID_PARAM",     "DENIED",          "INVALID_ADDRESS",
                                        "ALREADY_AVAILABLE", "ALREADY_STARTED", "ALREADY_STOPPED",
                                        "NO_SHMEM"};

    return -(uint64_t)error < ARRAY_SIZE(names) ? names[-error] : "another code";
}

bool expect_error(const char *what, long wanted, long seen)
{
    if (seen == wanted)
        return expect_equal(what, -(uint64_t)wanted, -(uint64_t)seen);
    check_note("%s%s%s instead of %s", subject, *subject ? ": " : "", error_name(seen),
               error_name(wanted));
    expect_equal(what, -(uint64_t)wanted, -(uint64_t)seen);
    check_note("%s", subject);
    return false;
}

bool expect_bad_address(const char *what, long seen)
{
    return expect_error(what, seen == SBI_ERR_FAILED ? seen : SBI_ERR_INVALID_ADDRESS, seen);
}

bool expect_value(const char *what, uint32_t counter, uint64_t value)
{
    uint64_t slack = sbi_pmu.firmware & BIT(counter) ? 0 : SLACK;

    return expect_unless_stalled(what, value, value + slack, settled_value(counter));
}

bool need_version(uint32_t major)
{
    if (sbi_pmu.version < SBI_VERSION(major, 0))
        check_skip("the firmware's version of SBI is older than this feature");
    return sbi_pmu.version >= SBI_VERSION(major, 0);
}

bool need_room_for_preset(const struct check *check)
{
    bool room = WIDTH_MASK(check->inventory->counters[check->counter].width) > PRESET;

    if (!room)
        check_skip("the counter could wrap during a call");
    return room;
}

struct sbi_pmu_event event_of(const struct stimulus *stimulus, uint32_t counter)
{
    const struct pmu_event *event = &stimulus->event;
    uint32_t choice = 0;
    struct sbi_pmu_event result;

    while (choice + 1 < event->choice_count && !(event->choices[choice].counters & BIT(counter)))
        choice++;
    sbi_pmu_event_of(&event->choices[choice], &result);
    return result;
}

struct sbi_pmu_event stimulus_event(uint32_t counter)
{
    return event_of(check_stimulus(counter), counter);
}

bool claim(uint32_t counter, struct sbi_pmu_event event, uint64_t flags)
{
    uint64_t earlier = sbi_pmu_in_use();
    struct sbi_result found = sbi_pmu_configure(0, BIT(counter), flags, event);

    if (!found.error && found.value == counter) {
        if (!flags)
            sbi_pmu_avoid_wrap(counter, event);
        return true;
    }
    sbi_pmu_free(sbi_pmu_in_use() & ~earlier);
    return false;
}

bool offers(uint32_t counter, struct sbi_pmu_event event)
{
    bool claimed = claim(counter, event, 0);

    if (claimed)
        sbi_pmu_free(BIT(counter));
    return claimed;
}

void preset(uint32_t counter, uint64_t value, uint64_t stop_flags)
{
    sbi_pmu_start(0, BIT(counter), SBI_PMU_START_SET_INIT_VALUE, value);
    sbi_pmu_stop(0, BIT(counter), stop_flags);
}

/* A first read after a stop that differs from the next is for holds-while-stopped to report. */
uint64_t settled_value(uint32_t counter)
{
    sbi_pmu_read(counter);
    return sbi_pmu_read(counter);
}

uint64_t gain_over(uint32_t counter, const struct stimulus *stimulus)
{
    uint64_t before = settled_value(counter);

    check_provoke(stimulus, stimulus->passes);
    return sbi_pmu_read(counter) - before;
}

uint64_t gain(uint32_t counter)
{
    return gain_over(counter, check_stimulus(counter));
}

bool moves(uint32_t counter)
{
    return gain(counter) != 0;
}

void try_each(const struct check *check, uint64_t counters, void (*body)(const struct check *check))
{
    struct check one = *check;

    FOR_EACH_BIT (counter, counters) {
        one.counter = counter;
        one.stimulus = check_stimulus(counter);
        subject = check->inventory->counters[counter].name;
        check_note("%s", subject);
        check->driver->reset();
        body(&one);
    }
    subject = "";
    check_note("on %u counters", bit_count(counters));
}

uint64_t stoppable(const struct check *check)
{
    uint64_t counters = 0;

    FOR_EACH_BIT (counter, check->live) {
        if (check->inventory->counters[counter].capabilities & PMU_STOPS)
            counters |= BIT(counter);
    }
    return counters;
}

static bool is_valid(uint64_t index)
{
    return !sbi_pmu_ask(SBI_PMU_COUNTER_GET_INFO, index).error;
}

/* Nothing says that indices lie below num_counters. One that takes all fails counter-count. */
uint64_t index_past_the_end(void)
{
    uint64_t index = sbi_pmu.count;

    while (index - sbi_pmu.count < PMU_COUNTERS_MAX && is_valid(index))
        index++;
    return index;
}

uint32_t index_in_a_gap(void)
{
    FOR_EACH_BIT (index, ~(sbi_pmu.hardware | sbi_pmu.firmware)) {
        if (index < sbi_pmu.count && !is_valid(index))
            return index;
    }
    return NO_COUNTER;
}

void *shared_page(void)
{
    static uint64_t room[SHARED_SIZE / sizeof(uint64_t) * 2];

    return (void *)(((uintptr_t)room + SHARED_SIZE - 1) / SHARED_SIZE * SHARED_SIZE);
}
