/* What SBI v3.0 added: event_get_info, which is optional, and raw events v2. */
#include "tests/target/sbi/events.h"

#define CLAUSE "SBI v3.0 PMU event_get_info"

#define EVENT_INDEX_RESERVED ((uint32_t)BIT(31))
#define OUTPUT_SUPPORTED     1U

struct event_info {
    uint32_t event_idx;
    uint32_t output;
    uint64_t event_data;
};

static long get_info(uint64_t low, uint64_t high, uint64_t entries, uint64_t flags)
{
    return sbi_call(SBI_PMU, SBI_PMU_EVENT_GET_INFO, low, high, entries, flags, 0, 0).error;
}

static struct sbi_pmu_event defined_event(uint32_t number)
{
    return number < HARDWARE_EVENTS ? hardware_event(number)
                                    : FIRMWARE_EVENT(number - HARDWARE_EVENTS);
}

/* Asks about every event that SBI defines. Returns the answers, or NULL to end the check. */
static struct event_info *need_answers(void)
{
    struct event_info *entries = shared_page();
    uint32_t count = HARDWARE_EVENTS + SBI_PMU_FW_DEFINED;
    long error;

    if (!need_version(3))
        return NULL;
    for (uint32_t number = 0; number < count; number++)
        entries[number] = (struct event_info){(uint32_t)defined_event(number).index, UINT32_MAX, 0};
    error = get_info((uintptr_t)entries, 0, count, 0);
    if (error == SBI_ERR_NOT_SUPPORTED || error == SBI_ERR_FAILED) {
        check_skip("refused by firmware: event_get_info");
        return NULL;
    }
    return expect_error("error", SBI_SUCCESS, error) ? entries : NULL;
}

/* Bit n is set if the answer for event number first + n is not what a match finds. */
static uint64_t misreported(const struct check *check, const struct event_info *entries,
                            uint32_t first, uint32_t count)
{
    uint64_t wrong = 0;

    for (uint32_t number = first; number < first + count; number++) {
        long error =
            sbi_pmu_configure(0, check->inventory->present, 0, defined_event(number)).error;

        sbi_pmu_free(sbi_pmu_in_use());
        if (entries[number].output != (error ? 0 : OUTPUT_SUPPORTED))
            wrong |= BIT(number - first);
    }
    return wrong;
}

/* event_get_info calls just those events supported that a counter can be configured for. */
CHECK(event_info, "event-info", CLAUSE, CHECK_ONCE)
{
    const struct event_info *entries = need_answers();

    if (!entries)
        return;
    expect_equal("hardware-events", 0, misreported(check, entries, 0, HARDWARE_EVENTS));
    expect_equal("firmware-events", 0,
                 misreported(check, entries, HARDWARE_EVENTS, SBI_PMU_FW_DEFINED));
}

/* Flags, a reserved bit or an unaligned address give INVALID_PARAM, and a high half is refused. */
CHECK(event_info_arguments, "event-info-arguments", CLAUSE, CHECK_ONCE)
{
    struct event_info *entries = need_answers();
    uintptr_t address = (uintptr_t)entries;

    if (!entries)
        return;
    expect_error("flags", SBI_ERR_INVALID_PARAM, get_info(address, 0, 1, BIT(63)));
    expect_error("unaligned", SBI_ERR_INVALID_PARAM, get_info(address + sizeof(uint64_t), 0, 1, 0));
    expect_bad_address("high-half", get_info(address, 1, 1, 0));
    entries[0].event_idx |= EVENT_INDEX_RESERVED;
    expect_error("reserved-bit", SBI_ERR_INVALID_PARAM, get_info(address, 0, 1, 0));
}

static bool counts(uint32_t counter, struct sbi_pmu_event event, const struct stimulus *stimulus)
{
    bool moved = claim(counter, event, 0) && !sbi_pmu_start(0, BIT(counter), 0, 0) &&
                 gain_over(counter, stimulus);

    sbi_pmu_free(BIT(counter));
    return moved;
}

static void try_raw_v2(const struct check *check)
{
    const struct stimulus *stimulus = stimulus_selective(check->counter);
    struct sbi_pmu_event event = {0};

    if (stimulus)
        event = event_of(stimulus, check->counter);
    if (sbi_pmu_event_type(event) != SBI_PMU_TYPE_RAW) {
        stimulus = check->stimulus;
        if (!find_raw_event(check, &event))
            return;
    }
    if (!counts(check->counter, event, stimulus))
        return;
    event.index = SBI_PMU_EVENT(SBI_PMU_TYPE_RAW_V2, 0);
    if (offers(check->counter, event))
        expect_equal("counts", true, counts(check->counter, event, stimulus));
}

/*
 * A raw event that counts as type 2 also counts as type 3, on each counter that takes it as that.
 * The event comes from the table or from riscv,pmu.
 */
CHECK(raw_event_v2, "raw-event-v2", "SBI v3.0 PMU hardware raw events v2", CHECK_ONCE)
{
    if (need_version(3))
        try_each(check, check->live & sbi_pmu.programmable, try_raw_v2);
}
