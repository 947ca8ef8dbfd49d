/* Gets the firmware to choose a counter for each event of a group. */
#include "pmu/sbi/sbi_pmu.h"

const char *sbi_pmu_event_of(const struct pmu_choice *choice, struct sbi_pmu_event *event)
{
    uint64_t code = FIELD_GET(SBI_PMU_EVENT_CODE, choice->selector);

    *event = (struct sbi_pmu_event){choice->selector, choice->extra_value};
    switch (sbi_pmu_event_type(*event)) {
    case SBI_PMU_TYPE_FIRMWARE:
        /* OpenSBI 1.1 would index an array with such a code, unchecked. */
        if (code >= SBI_PMU_FW_DEFINED &&
            (code < SBI_PMU_FW_IMPLEMENTATION || sbi_pmu.version < SBI_VERSION(2, 0)))
            return "this version of SBI defines no such firmware event";
        return NULL;
    case SBI_PMU_TYPE_RAW_V2:
        if (sbi_pmu.version < SBI_VERSION(3, 0))
            return "before SBI 3.0 a raw event has at most 48 bits";
        return NULL;
    default:
        return NULL;
    }
}

static const char *refusal(long error)
{
    switch (error) {
    case SBI_ERR_NOT_SUPPORTED:
        return "refused by firmware: no counter supports the event";
    case SBI_ERR_INVALID_PARAM:
        return "refused by firmware: invalid parameter";
    case SBI_ERR_DENIED:
        return "refused by firmware: denied";
    default:
        return "refused by firmware: failed";
    }
}

static uint64_t filter_flags(uint32_t modes)
{
    return (modes & ARCH_MODE_BIT(ARCH_MODE_USER) ? 0 : SBI_PMU_CFG_FLAG_SET_UINH) |
           (modes & ARCH_MODE_BIT(ARCH_MODE_KERNEL) ? 0 : SBI_PMU_CFG_FLAG_SET_SINH) |
           (modes & ARCH_MODE_BIT(ARCH_MODE_MACHINE) ? 0 : SBI_PMU_CFG_FLAG_SET_MINH);
}

static uint64_t candidates(const struct pmu_slot *slot, const struct pmu_choice *choice)
{
    bool firmware = FIELD_GET(SBI_PMU_EVENT_TYPE, choice->selector) == SBI_PMU_TYPE_FIRMWARE;

    return slot->allowed & choice->counters & (firmware ? sbi_pmu.firmware : sbi_pmu.hardware);
}

/*
 * A counter keeps its last value, and OpenSBI boots with all ones in the first. QEMU with -icount
 * aborts if a TLB miss then wraps it, which would end the run.
 */
void sbi_pmu_avoid_wrap(uint32_t counter, struct sbi_pmu_event event)
{
    if (sbi_pmu_event_type(event) != SBI_PMU_TYPE_CACHE || !(sbi_pmu.programmable & BIT(counter)) ||
        !(sbi_pmu_read(counter) & BIT(63)))
        return;

    /* CLEAR_VALUE would be simpler, but OpenSBI ignores it for these events. */
    sbi_pmu_start(0, BIT(counter), SBI_PMU_START_SET_INIT_VALUE, 0);
    sbi_pmu_stop(0, BIT(counter), 0);
}

static const char *try_choice(struct pmu_slot *slot, uint32_t modes, uint64_t taken)
{
    uint64_t set = candidates(slot, pmu_slot_choice(slot)) & ~taken;
    bool filtered = sbi_pmu.sscofpmf && set & sbi_pmu.programmable;
    struct sbi_pmu_event event;
    const char *reason = sbi_pmu_event_of(pmu_slot_choice(slot), &event);
    struct sbi_result found;

    if (reason)
        return reason;
    if (!set)
        return "no counter is free for the event";
    found = sbi_pmu_configure(0, set, filtered ? filter_flags(modes) : 0, event);
    if (found.error)
        return refusal(found.error);
    if (found.value >= PMU_COUNTERS_MAX || !(set & BIT(found.value))) {
        sbi_pmu_free(sbi_pmu_in_use() & ~taken);
        return "refused by firmware: it chose a counter that was not offered";
    }
    slot->counter = (uint8_t)found.value;
    sbi_pmu_avoid_wrap(slot->counter, event);
    return NULL;
}

static const char *place_slot(struct pmu_slot *slot, uint32_t modes, uint64_t taken)
{
    const char *reason = "SBI has no way to ask for the event";

    for (uint8_t choice = 0; reason && choice < slot->event->choice_count; choice++) {
        slot->choice = choice;
        reason = try_choice(slot, modes, taken);
    }
    return reason;
}

/* Of the slots in `waiting`, the one that the fewest counters suit. */
static uint32_t most_constrained(const struct pmu_group *group, uint64_t waiting)
{
    uint32_t best = 0;
    uint32_t fewest = UINT32_MAX;

    FOR_EACH_BIT (index, waiting) {
        const struct pmu_slot *slot = &group->slots[index];
        uint64_t set = 0;

        for (uint32_t choice = 0; choice < slot->event->choice_count; choice++)
            set |= candidates(slot, &slot->event->choices[choice]);
        if (bit_count(set) < fewest) {
            fewest = bit_count(set);
            best = index;
        }
    }
    return best;
}

const char *sbi_pmu_place(struct pmu_group *group)
{
    uint64_t taken = 0;

    for (uint64_t waiting = BIT(group->count) - 1; waiting;) {
        uint32_t index = most_constrained(group, waiting);
        const char *reason = place_slot(&group->slots[index], group->modes, taken);

        if (reason) {
            sbi_pmu_free(taken);
            return reason;
        }
        taken |= BIT(group->slots[index].counter);
        waiting &= ~BIT(index);
    }
    group->counters = taken;
    return NULL;
}
