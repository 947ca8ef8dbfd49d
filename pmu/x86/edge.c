/*
 * Counts the instructions between a WRMSR that starts or stops a counter and a read. On AMD the
 * change comes as that WRMSR completes (APM 2, 13.2.3.1), which is also when it would be counted.
 * We found no rule of Intel's. So on both it may be counted or not.
 */
#include "pmu/x86/x86.h"

#define NOPS       8
#define EIGHT_NOPS ".rept 8; nop; .endr;"

/* Beside the NOPs, as the two sequences have them. */
#define START_OTHERS 2
#define STOP_OTHERS  5

/* APM 2, 13.2 gives no figure. This is under one count for each read of the check rdpmc-cost. */
#define AMD_NEAR_MISS 15

#define HIGH_WORD BITS(63, 32)

/* The last write that it takes to start the counter, or the first to stop it. */
static struct msr_write turning(uint32_t counter, bool on)
{
    uint64_t setting = x86_pmu.settings[counter];

    if (x86_pmu.global_control)
        return x86_global_enable(on ? BIT(counter) : 0);
    return x86_change(counter, on ? setting | SELECTOR_EN : setting & ~SELECTOR_EN);
}

static uint32_t time_start(uint32_t counter)
{
    uintptr_t source = x86_counter_msr(counter);
    struct msr_write start = turning(counter, true);
    uint32_t low = (uint32_t)start.value;
    uint32_t high = (uint32_t)FIELD_GET(HIGH_WORD, start.value);

    __asm__ volatile("wrmsr; mov %k[source], %%ecx;" EIGHT_NOPS "mov %[source], %%cr2; rdmsr"
                     : "+&a"(low), "+&d"(high), "+&c"(start.msr)
                     : [source] "r"(source)
                     : "memory");
    x86_apply(turning(counter, false));
    return low;
}

static uint32_t time_stop(uint32_t counter)
{
    uintptr_t source = x86_counter_msr(counter);
    uint32_t before;

    x86_apply(turning(counter, true));

    struct msr_write stop = turning(counter, false);
    const uint32_t words[] = {stop.msr, (uint32_t)stop.value,
                              (uint32_t)FIELD_GET(HIGH_WORD, stop.value)};
    __asm__ volatile(
        "mov %[source], %%cr2; rdmsr; mov %%eax, %[before];"
        "mov (%[words]), %%ecx; mov 4(%[words]), %%eax; mov 8(%[words]), %%edx;" EIGHT_NOPS "wrmsr"
        : [before] "=&r"(before), [source] "+&c"(source)
        : [words] "r"(words)
        : "eax", "edx", "memory");
    return (uint32_t)msr_read(x86_counter_msr(counter)) - before;
}

struct pmu_edge_count x86_short_count(uint64_t seen, uint64_t low, uint64_t high)
{
    struct pmu_edge_count count = {.seen = seen, .low = low, .high = high};
    uint64_t miss = seen < low ? low - seen : seen > high ? seen - high : 0;

    if (x86_pmu.design == X86_AMD && miss && miss <= AMD_NEAR_MISS)
        count.doubt = "a near miss, and AMD vouches for no count of so few instructions";
    return count;
}

struct pmu_edge_count x86_edge(uint32_t counter, enum pmu_edge edge)
{
    uint64_t setting = x86_pmu.settings[counter];

    /* The Pentium counts an instruction as it executes, and AMD warns that a read may be late. */
    uint64_t own_read = x86_pmu.design == X86_P5 || x86_pmu.design == X86_AMD;

    x86_write(counter, 0);
    if (x86_pmu.global_control)
        x86_set(counter, setting | SELECTOR_EN);

    uint64_t seen = edge == PMU_EDGE_START ? time_start(counter) : time_stop(counter);
    x86_set(counter, setting);
    if (edge == PMU_EDGE_START)
        return x86_short_count(seen, NOPS + START_OTHERS, NOPS + START_OTHERS + 1 + own_read);
    return x86_short_count(seen, NOPS + STOP_OTHERS - own_read, NOPS + STOP_OTHERS + 1);
}
