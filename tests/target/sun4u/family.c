#include "pmu/sun4u/registers.h"
#include "tests/target/sun4/support.h"

const struct sun4_family sun4_family = {
    .quiet = {1, {{.counters = SUN4U_COUNTERS, .selector = SUN4U_PREFETCH_INSTRUCTIONS}}},
    .user_reads_pcr = true,
};

void sun4_provoke(uint32_t events)
{
    for (; events; events--)
        __asm__ volatile("prefetch [%0], 0" : : "r"(&sun4_family) : "memory");
}
