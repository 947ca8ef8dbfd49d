/* That each counter is there, counts, and is not upset by being read. */
#include "tests/target/portable/peers.h"

#define READS 16

/* An event that the architecture obliges this counter to take. */
static const struct pmu_event *promised_event(const struct check *check)
{
    const struct pmu_event *events[] = {&check->inventory->cycles, &check->inventory->instructions};

    if (check->inventory->may_refuse)
        return NULL;
    for (uint32_t index = 0; index < ARRAY_SIZE(events); index++) {
        if (pmu_event_counters(events[index]) & BIT(check->counter))
            return events[index];
    }
    return NULL;
}

/*
 * Each counter that the PMU advertises accepts an event. It must accept those that the
 * architecture gives it; where no event is known or found to move it, it is unchecked.
 */
PORTABLE_CHECK(advertised, "advertised", PMU_TOPIC_SELECTING, CHECK_EACH | CHECK_IDLE_TOO)
{
    const struct pmu_event *event = promised_event(check);
    struct meter meter;

    if (!event && !check->stimulus) {
        if (check->inventory->coarse & BIT(check->counter))
            check_skip("it has a check of its own");
        else
            check_unchecked("no event in the table is known to move it, so it was not tested");
        return;
    }

    const char *refusal = meter_open(&meter, event ? event : &check->stimulus->event,
                                     BIT(check->counter), session_own_modes());
    if (refusal)
        check_note("%s", refusal);
    expect_equal("event-accepted", true, !refusal);
    if (!refusal)
        meter_close(&meter);
}

/* Each steady counter has a vote, and the kernel's signature half of one. */
static uint32_t votes_for(int64_t counts, const struct check *check)
{
    const struct stimulus *stimulus = check->stimulus;
    uint32_t votes = counts == (int64_t)stimulus->per_pass * peers_passes(stimulus);

    FOR_EACH_BIT (counter, peers_of(check->counter) | BIT(check->counter))
        votes += peers_growth(counter).steady && peers_growth(counter).counts == counts ? 2 : 0;
    return votes;
}

static void note_found(const struct check *check)
{
    const struct pmu_choice *choice = check->stimulus->event.choices;
    unsigned long long code = choice->extra_value ?: choice->selector;

    if (!(check->live & BIT(check->counter)))
        check_note("no selector moves it, and 0x%llx moves every other programmable counter", code);
    else if (portable_has(check->counter, PMU_PROGRAMMABLE))
        check_note("with the selector 0x%llx, found by trial", code);
}

/*
 * The counter moves when its event happens, and by just as much as most others that take the same
 * exact event. Whether that amount is right is the event's own result.
 */
PORTABLE_CHECK(counts, "counts", PMU_TOPIC_COUNTING, CHECK_EACH)
{
    if (check->stimulus->found)
        note_found(check);
    if (!expect_equal("moved", true, check->live >> check->counter & 1) ||
        !check->stimulus->exact || !peers_of(check->counter))
        return;

    struct growth own = peers_growth(check->counter);
    int64_t usual = own.counts;
    FOR_EACH_BIT (peer, peers_of(check->counter))
        if (peers_growth(peer).steady &&
            votes_for(peers_growth(peer).counts, check) > votes_for(usual, check))
            usual = peers_growth(peer).counts;
    if (own.steady)
        expect_equal("count-like-its-peers", (uint64_t)usual, (uint64_t)own.counts);
    else if (usual != own.counts)
        check_unchecked("too noisy to compare with the other counters");
}

static uint64_t backward_steps(const struct meter *meter)
{
    uint64_t mask = meter_mask(&meter->group);
    uint64_t previous = meter_read(&meter->group);
    uint64_t steps = 0;

    for (uint32_t read = 0; read < READS; read++) {
        uint64_t value = meter_read(&meter->group);

        steps += ((value - previous) & mask) > mask / 2;
        previous = value;
    }
    return steps;
}

/* One copy of it serves all, so that the two reads are always as far apart. */
__attribute__((noinline)) static void read_pair(uint32_t counter, uint32_t twin, uint64_t *values)
{
    values[0] = session.driver->read(counter);
    values[1] = session.driver->read(twin);
}

/* How far a counter gets ahead of its twin, in some passes and some reads of it alone. */
static int64_t lead_after(const struct check *check, uint32_t counter, uint32_t twin,
                          uint32_t passes, uint32_t reads, bool *both_count)
{
    uint64_t before[2];
    uint64_t after[2];

    read_pair(counter, twin, before);
    check_provoke(check->stimulus, passes);
    for (uint32_t read = 0; read < reads; read++)
        check->driver->read(counter);
    read_pair(counter, twin, after);
    *both_count = after[0] != before[0] && after[1] != before[1];
    return (int64_t)((after[0] - before[0]) & session_mask(counter)) -
           (int64_t)((after[1] - before[1]) & session_mask(twin));
}

/* Where one register holds both, a twin that falls behind does so whichever of them is read. */
static bool leads_when_twin_is_read(const struct check *check, uint32_t twin)
{
    struct repeat repeat = {BUDGET_SOME};
    bool both_count;

    while (repeat_again(&repeat, lead_after(check, twin, check->counter, 1, READS, &both_count) <
                                     lead_after(check, twin, check->counter, 1, 0, &both_count)))
        continue;
    return !repeat_is_spent(&repeat);
}

/* Noise can part them in one round, but not in all. */
static bool part_without_reads(const struct check *check, uint32_t twin)
{
    struct repeat repeat = {BUDGET_FEW};
    uint32_t passes = check->stimulus->passes * READS;
    bool both_count;

    while (repeat_again(&repeat, lead_after(check, check->counter, twin, passes, 0, &both_count) ==
                                     lead_after(check, check->counter, twin, 1, 0, &both_count)))
        continue;
    return repeat_is_spent(&repeat);
}

static void compare_with_unread_twin(const struct check *check, uint32_t twin)
{
    struct crowd pair;
    struct repeat repeat = {BUDGET_SOME};
    bool both_count;
    uint32_t steps = 0; /* between rounds whose changes differ */
    int64_t change = 0;
    int64_t repeated = 0;

    crowd_begin(&pair);
    crowd_add(&pair, check->counter, check->stimulus);
    crowd_add(&pair, twin, check->stimulus);
    if (check->driver->program(&pair.group))
        return;
    check->driver->start(&pair.group);
    do {
        int64_t unread = lead_after(check, check->counter, twin, 1, 0, &both_count);
        int64_t before = change;

        change = lead_after(check, check->counter, twin, 1, READS, &both_count) - unread;
        steps += repeat.rounds && change != before;
        repeated = change == before ? change : repeated;
    } while (repeat_again(&repeat, !change || !both_count));

    /* Noise would not give the same change nearly each time. One stray round makes two steps. */
    bool changed = repeat_is_spent(&repeat) && steps <= 2;

    change = changed ? repeated : change;

    /* In both of these, the twin may be the one at fault. */
    if (changed &&
        (part_without_reads(check, twin) || (change > 0 && leads_when_twin_is_read(check, twin))))
        both_count = false;
    check->driver->release(&pair.group);
    if (both_count && (changed || !change))
        expect_equal("counts-changed-by-16-reads", 0, (uint64_t)(change < 0 ? -change : change));
    else if (both_count)
        check_unchecked("too noisy to tell");
}

/*
 * Reads of a running counter never go backwards, and it keeps step with a counter that has the same
 * event and is not being read.
 */
PORTABLE_CHECK(repeated_reads, "repeated-reads", PMU_TOPIC_VALUE, CHECK_EACH)
{
    struct meter meter;

    if (!portable_open(check, &meter))
        return;
    check->driver->start(&meter.group);
    check_provoke(check->stimulus, check->stimulus->passes);
    expect_equal("reads-going-backwards", 0, backward_steps(&meter));
    meter_close(&meter);
    if (check->stimulus->exact && peers_twin(check->counter) < PMU_COUNTERS_MAX)
        compare_with_unread_twin(check, peers_twin(check->counter));
}
