/* What the checks of both SPARC families share. Each family's folder defines the first two. */
#pragma once

#include "arch/sparc64/counters.h"
#include "tests/target/portable/support.h"

struct sun4_family {
    struct pmu_event quiet; /* counts what sun4_provoke() runs, and nothing in compiled code */
    uint32_t early_max;     /* the events by which a flag or a trap may precede the wrap */
    bool user_reads_pcr;    /* PCR.PRIV may govern the PCR too */
};

extern const struct sun4_family sun4_family;

void sun4_provoke(uint32_t events);

/*
 * Programs the quiet event on these counters, stopped. Gives up the check, and returns false,
 * unless each of them counts it exactly: that is the business of other results.
 */
bool sun4_open_quiet(struct crowd *crowd, uint64_t counters);

/* Takes overflow interrupts, and counts them from zero. Each one disallows the next. */
void sun4_count_interrupts(void);
extern volatile uint32_t sun4_interrupts;

/* Like expect_equal(), for what no source states of this very chip. It never fails. */
void expect_assumed(const char *what, uint64_t wanted, uint64_t seen);
