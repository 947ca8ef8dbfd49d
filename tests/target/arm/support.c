#include "tests/target/arm/support.h"

#include "wire/format.h"

#define SETTLE_PASSES 128
#define SENTINEL      UINT64_C(0x1234567812345600)

uint64_t sentinel(const struct check *check, uint32_t counter)
{
    return (SENTINEL + counter) & WIDTH_MASK(check->inventory->counters[counter].width);
}

const char *named(const char *format, ...)
{
    static char name[48];
    va_list arguments;

    va_start(arguments, format);
    format_text_list(name, sizeof(name), format, arguments);
    va_end(arguments);
    return name;
}

void settle(void)
{
    armpmu_sync();
    for (volatile uint32_t pass = 0; pass < SETTLE_PASSES; pass++)
        continue;
    armpmu_sync();
}

void set_count(uint32_t counter, uint64_t value)
{
    armpmu_write_counter(counter, value);
    armpmu_sync();
}

void set_type(uint32_t counter, uint64_t type)
{
    armpmu_write_type(counter, type);
    armpmu_sync();
}

void start_counting(uint32_t counter, enum armpmu_event event)
{
    set_type(counter, armpmu_filter(ARCH_MODES_ALL) | (counter == ARMPMU_CYCLE ? 0 : event));
    PUT(PMCNTENSET, BIT(counter));
}

void increment(uint64_t counters)
{
    SYSREG_WRITE(PMSWINC, counters & ARMPMU_EVENT_COUNTERS);
    settle();
}

bool flag_of(uint32_t counter)
{
    armpmu_sync();
    return SYSREG_READ(PMOVS) & BIT(counter);
}

uint64_t advance_from(uint32_t counter, uint64_t preset)
{
    set_count(counter, preset);
    start_counting(counter, EVENT_SW_INCR);
    increment(BIT(counter));
    PUT(PMCNTENCLR, BIT(counter));
    return armpmu_read_counter(counter);
}

static void measure_gain(uintptr_t counter, uintptr_t increments, uintptr_t gain)
{
    settle();
    uint64_t before = armpmu_read_counter((uint32_t)counter);

    armpmu_sync();
    while (increments--)
        SYSREG_WRITE(PMSWINC, BIT(counter));
    settle();
    *(uint64_t *)gain = armpmu_read_counter((uint32_t)counter) - before;
}

bool expect_counting(const char *what, bool wanted, uint32_t counter, enum arch_mode level)
{
    bool precise = counter != ARMPMU_CYCLE &&
                   (armpmu_read_type(counter) & PMEVTYPER_EVTCOUNT) == EVENT_SW_INCR;
    uint64_t gain = 0;

    arch_run_in(level, measure_gain, counter, precise ? INCREMENTS : 0, (uintptr_t)&gain);
    if (precise)
        return expect_equal(what, wanted ? INCREMENTS : 0, gain);
    return expect_equal(what, wanted, gain != 0);
}

void raise_flag(const struct check *check)
{
    if (armpmu_has_pmovsset())
        PUT(PMOVSSET, BIT(check->counter));
    else
        advance_from(check->counter, WIDTH_MASK(check->inventory->counters[check->counter].width));
}
