#include "tests/target/arm/pairs.h"

#include "tests/target/arm/support.h"

#define ACCESSORS(name, target)                                                                    \
    static uint64_t read_##name(void)                                                              \
    {                                                                                              \
        return SYSREG_READ(target);                                                                \
    }                                                                                              \
    static void write_##name(uint64_t bits)                                                        \
    {                                                                                              \
        PUT(target, bits);                                                                         \
    }

ACCESSORS(pmcntenset, PMCNTENSET)
ACCESSORS(pmcntenclr, PMCNTENCLR)
ACCESSORS(pmintenset, PMINTENSET)
ACCESSORS(pmintenclr, PMINTENCLR)
ACCESSORS(pmovsset, PMOVSSET)
ACCESSORS(pmovsclr, PMOVSCLR)

#define PAIR(name)                                                                                 \
    {                                                                                              \
#name, read_##name##set, read_##name##clr, write_##name##set, write_##name##clr            \
    }

const struct pair pairs[PAIR_COUNT] = {
    [PAIR_PMCNTEN] = PAIR(pmcnten),
    [PAIR_PMINTEN] = PAIR(pminten),
    [PAIR_PMOVS] = PAIR(pmovs),
};

const struct pair *pairs_end(void)
{
    return &pairs[armpmu_has_pmovsset() ? PAIR_COUNT : PAIR_PMOVS];
}

static void expect_both_views(const struct pair *pair, const char *when, uint64_t wanted)
{
    expect_equal(named("set-view-%s", when), wanted, pair->read_set());
    expect_equal(named("clear-view-%s", when), wanted, pair->read_clear());
}

/* An Armv8.1-M counter need not be able to interrupt. */
static uint64_t bits_of(const struct check *check, const struct pair *pair)
{
    uint64_t bits = check->inventory->present;

    FOR_EACH_BIT (counter, pair == &pairs[PAIR_PMINTEN] ? bits : 0)
        if (!(check->inventory->counters[counter].capabilities & PMU_INTERRUPTS))
            bits &= ~BIT(counter);
    return bits;
}

static void expect_pair(const struct check *check, const struct pair *pair)
{
    uint64_t own = BIT(check->counter);
    uint64_t others = bits_of(check, pair) & check->live & ~own;

    pair->set(own);
    expect_both_views(pair, "after-set", own);
    pair->set(0);
    pair->clear(0);
    expect_both_views(pair, "after-writing-zeros", own);
    pair->set(others);
    pair->set(own);
    expect_both_views(pair, "after-second-set", own | others);
    pair->clear(own);
    expect_both_views(pair, "after-clear", others);
    pair->clear(own);
    expect_both_views(pair, "after-second-clear", others);
}

/* A one sets or clears a counter's enable bit alone, a zero does nothing, and both views agree. */
ARM_CHECK(enable_pair, "pmcnten-set-clear", "Arm ARM D24.5.6, D24.5.7 PMCNTENSET_EL0",
          PMU_TOPIC_ENABLING, EACH_COUNTER)
{
    expect_pair(check, &pairs[PAIR_PMCNTEN]);
}

/* A counter's interrupt enable is set and cleared in that same way. */
ARM_CHECK(interrupt_pair, "pminten-set-clear", "Arm ARM D24.5.17, D24.5.18 PMINTENSET_EL1",
          PMU_TOPIC_OVERFLOW, EACH_COUNTER | PMU_INTERRUPTS)
{
    expect_pair(check, &pairs[PAIR_PMINTEN]);
}

/* A counter's overflow flag is set and cleared in that same way. */
ARM_CHECK(overflow_pair, "pmovs-set-clear", "Arm ARM D24.5.20, D24.5.21 PMOVSSET_EL0",
          PMU_TOPIC_OVERFLOW, EACH_COUNTER)
{
    if (armpmu_has_pmovsset())
        expect_pair(check, &pairs[PAIR_PMOVS]);
    else
        check_skip("this PMU has no PMOVSSET");
}

/* Setting a counter's bit in one pair leaves the other two pairs, and the count, as they were. */
ARM_CHECK(pairs_apart, "set-clear-pairs-apart", "Arm ARM D24.5.7, D24.5.18, D24.5.21",
          PMU_TOPIC_ENABLING, EACH_COUNTER)
{
    /* With no filter to stop it, an enabled cycle counter would count. */
    ASSIGN(PMCR, PMCR_E, check->inventory->filtered_modes);
    set_count(check->counter, sentinel(check, check->counter));
    for (const struct pair *pair = pairs; pair < pairs_end(); pair++) {
        pair->set(BIT(check->counter));
        for (const struct pair *other = pairs; other < pairs_end(); other++) {
            expect_equal(named("%s-after-setting-%s", other->name, pair->name),
                         other == pair ? BIT(check->counter) & bits_of(check, pair) : 0,
                         other->read_set());
        }
        pair->clear(BIT(check->counter));
    }

    /* With no filter to stop it, the cycle counter ran while its enable bit was set. */
    if (check->counter != ARMPMU_CYCLE ||
        check->inventory->counters[ARMPMU_CYCLE].capabilities & PMU_FILTERS)
        expect_equal("count", sentinel(check, check->counter), armpmu_read_counter(check->counter));
}

/* In each pair, the bits of counters that do not exist read as zero and ignore writes. */
ARM_CHECK(absent_bits, "set-clear-absent-bits", "Arm ARM D13.11.1", PMU_TOPIC_ENABLING, CHECK_ONCE)
{
    for (const struct pair *pair = pairs; pair < pairs_end(); pair++) {
        pair->set(LOW_WORD);
        expect_both_views(pair, pair->name, bits_of(check, pair));
        pair->clear(LOW_WORD);
    }
}
