/* The driver for mcycle, minstret and the mhpmcounters, with Sscofpmf and Smcntrpmf. */
#include "pmu/hpm/hpm.h"
#include "arch/riscv/hart.h"

static uint32_t configurable(void)
{
    return hpm_features.programmable | hpm_features.filtered;
}

uint64_t hpm_read_event(uint32_t counter)
{
    uint32_t index = hpm_event_index(counter);
    uint64_t value = configurable() & hpm_bit(counter) ? bank_read(BANK_EVENT, index) : 0;

    if (XLEN == 32 && hpm_features.filtered & hpm_bit(counter))
        value |= (uint64_t)bank_read(BANK_EVENT_HIGH, index) << 32;
    return value;
}

void hpm_write_event(uint32_t counter, uint64_t value)
{
    uint32_t index = hpm_event_index(counter);

    if (XLEN == 32 && hpm_features.filtered & hpm_bit(counter))
        bank_write(BANK_EVENT_HIGH, index, (uintptr_t)(value >> 32));
    if (configurable() & hpm_bit(counter))
        bank_write(BANK_EVENT, index, (uintptr_t)value);
}

void hpm_start(uint32_t counters)
{
    if (hpm_features.mcountinhibit)
        csr_clear(CSR_MCOUNTINHIBIT, counters);
}

void hpm_stop(uint32_t counters)
{
    if (hpm_features.mcountinhibit)
        csr_set(CSR_MCOUNTINHIBIT, counters);
}

__attribute__((noinline)) static void clear_events(uint32_t counters)
{
    for (uint32_t rest = counters; rest; rest &= rest - 1)
        hpm_write_event(bit_lowest(rest), 0);
}

static void deselect(uint32_t counters)
{
    hpm_stop(counters);
    if (counters & configurable())
        clear_events(counters & configurable());
}

static void reset(void)
{
    deselect(hpm_features.present);
    if (hpm_features.sscofpmf) {
        csr_clear(CSR_MIDELEG, MIP_LCOFIP);
        hart_allow_overflow_interrupt(false);
    }
    if (hpm_features.mcounteren)
        csr_write(CSR_MCOUNTEREN, UINT32_MAX);
    if (hpm_features.scounteren)
        csr_write(CSR_SCOUNTEREN, UINT32_MAX);
}

static void explain(const struct pmu_observer *observer, uint32_t counter, uint32_t modes)
{
    (void)modes;
    hpm_start(hpm_bit(counter));
    if (hpm_features.mcountinhibit)
        observer->state("gate-mcountinhibit", csr_read(CSR_MCOUNTINHIBIT));
}

/* A fixed event is the selector 0 on one counter alone. Anything else needs an mhpmevent. */
static uint32_t counters_for(const struct pmu_choice *choice)
{
    bool fixed = choice->selector == 0 && !(choice->counters & (choice->counters - 1));

    return (uint32_t)choice->counters & hpm_features.present &
           (fixed ? ~hpm_features.programmable : hpm_features.programmable);
}

/*
 * An event has one choice here, and its mask does not know which counters are fixed. Most groups
 * fit at the first try, which a simulated 32-bit core makes far quicker than the general matching.
 */
static bool place(struct pmu_group *group)
{
    uint32_t taken = 0;
    bool fits = true;

    for (struct pmu_slot *slot = group->slots, *end = slot + group->count; slot != end; slot++) {
        slot->allowed &= slot->event->choice_count ? counters_for(slot->event->choices) : 0;

        uint32_t vacant = (uint32_t)slot->allowed & ~taken;
        if (!vacant) {
            fits = false;
            continue;
        }
        taken |= vacant & -vacant;
        slot->counter = (uint8_t)bit_lowest(vacant);
        slot->choice = 0;
    }
    group->counters = taken;
    return fits || pmu_place(group, hpm_features.present);
}

static uint64_t filter_for(uint32_t modes)
{
    return (modes & ARCH_MODE_BIT(ARCH_MODE_MACHINE) ? 0 : MHPMEVENT_MINH) |
           (modes & ARCH_MODE_BIT(ARCH_MODE_KERNEL) ? 0 : MHPMEVENT_SINH) |
           (modes & ARCH_MODE_BIT(ARCH_MODE_USER) ? 0 : MHPMEVENT_UINH);
}

/* Returns whether the selector reads back. */
__attribute__((noinline)) static bool configure(const struct pmu_slot *slot, uint32_t modes)
{
    uint64_t selector = pmu_slot_choice(slot)->selector;
    bool filtered = hpm_features.filtered & hpm_bit(slot->counter);
    uint64_t field = filtered ? MHPMEVENT_EVENT : UINT64_MAX;

    hpm_write_event(slot->counter, (selector & field) | (filtered ? filter_for(modes) : 0));
    return !(hpm_features.programmable & hpm_bit(slot->counter)) ||
           (hpm_read_event(slot->counter) & field) == selector;
}

static void start(const struct pmu_group *group)
{
    hpm_start((uint32_t)group->counters);
}

static void stop(const struct pmu_group *group)
{
    hpm_stop((uint32_t)group->counters);
}

static void release(const struct pmu_group *group)
{
    deselect((uint32_t)group->counters);
}

__attribute__((noinline)) static const char *program_any(struct pmu_group *group)
{
    if (!place(group))
        return "no counter can take it";
    stop(group);

    const struct pmu_slot *end = group->slots + group->count;
    uint32_t selecting = configurable();
    for (const struct pmu_slot *slot = group->slots; slot != end; slot++) {
        if (selecting & hpm_bit(slot->counter) && !configure(slot, group->modes)) {
            release(group);
            return "mhpmevent does not keep the selector";
        }

        /* Far from a wrap, wherever the last user left it. */
        bank_write_counter(slot->counter, 0);
    }
    return NULL;
}

/* Most groups on a small core are one fixed event, which needs no search and has no selector. */
static const char *program(struct pmu_group *group)
{
    struct pmu_slot *slot = group->slots;

    if (group->count != 1 || !slot->event->choice_count)
        return program_any(group);

    uint32_t bit = (uint32_t)slot->allowed & counters_for(slot->event->choices);
    if (!bit || bit & (configurable() | (bit - 1)))
        return program_any(group);
    group->counters = slot->allowed = bit;
    slot->counter = (uint8_t)bit_lowest(bit);
    slot->choice = 0;
    hpm_stop(bit);
    bank_write_counter(slot->counter, 0);
    return NULL;
}

static uint64_t read(uint32_t counter)
{
    return bank_read_counter(counter);
}

static uint64_t overflows(void)
{
    uint32_t flags = 0;

    for (uint32_t counter = 0, rest = hpm_features.flagged; rest; counter++, rest >>= 1)
        if (rest & 1 && hpm_read_event(counter) & MHPMEVENT_OF)
            flags |= hpm_bit(counter);
    return flags;
}

static void clear_overflows(uint64_t counters)
{
    FOR_EACH_BIT (counter, counters & hpm_features.flagged)
        hpm_write_event(counter, hpm_read_event(counter) & ~MHPMEVENT_OF);
    if (hpm_features.sscofpmf && !overflows())
        csr_clear(CSR_MIP, MIP_LCOFIP);
}

/* There is one enable for all: a single counter is silenced only by its own overflow flag. */
static void allow_interrupts(uint64_t counters)
{
    hart_allow_overflow_interrupt(counters != 0);
}

/* No register lists the events, but mcycle and minstret each have theirs by definition. */
static enum pmu_presence presence(const struct pmu_event *event)
{
    uint32_t defined = hpm_features.present & (hpm_bit(COUNTER_CYCLE) | hpm_bit(COUNTER_INSTRET));

    return event->choices[0].counters & defined ? PMU_ADVERTISED : PMU_PRESENCE_UNKNOWN;
}

/* Cores number their events, or give each a bit, or put a class below a mask as SiFive's do. */
static const struct pmu_selectors selectors[] = {
    {.first = 1, .count = 0x3f},
    {.count = 1, .first_bit = 6, .bit_count = 50},
    {.first = 1, .count = 3, .first_bit = 8, .bit_count = 32},
    {0},
};

const struct pmu_driver hpm_driver = {
    .name = "hpm",
    .clauses =
        {
            [PMU_TOPIC_COUNTING] = "Priv Hardware Performance Monitor",
            [PMU_TOPIC_ENABLING] = "Priv mcountinhibit",
            [PMU_TOPIC_VALUE] = "Priv Hardware Performance Monitor",
            [PMU_TOPIC_OVERFLOW] = "Sscofpmf Count Overflow Control",
            [PMU_TOPIC_SELECTING] = "Priv mhpmevent",
            [PMU_TOPIC_FILTERING] = "Sscofpmf and Smcntrpmf xINH",
        },
    .selectors = selectors,
    .probe = hpm_probe,
    .reset = reset,
    .explain = explain,
    .presence = presence,
    .program = program,
    .release = release,
    .start = start,
    .stop = stop,
    .read = read,
    .write = bank_write_counter,
    .overflows = overflows,
    .clear_overflows = clear_overflows,
    .allow_interrupts = allow_interrupts,
    .edge = hpm_edge,
};
