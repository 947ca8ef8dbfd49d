#include "pmu/sun4v/registers.h"
#include "tests/target/sun4/support.h"

const struct sun4_family sun4_family = {
    .quiet = {1, {{.counters = SUN4V_COUNTERS, .selector = SUN4V_INSTR_SW}}},
    .early_max = SUN4V_EARLY_MAX,
};

void sun4_provoke(uint32_t events)
{
    for (; events; events--)
        __asm__ volatile("sethi %%hi(0xfc000), %%g0" ::: "memory");
}
