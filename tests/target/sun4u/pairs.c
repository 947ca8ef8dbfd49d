/* Four pairs of counters behind one PCR and one PIC. */
#include "pmu/sun4u/registers.h"
#include "tests/target/sun4/support.h"

#define EVENT_FIELDS (PCR_SL | PCR_SU)
#define PATTERN      UINT64_C(0x0102030405060708)

static uint64_t events_of(uint32_t pair)
{
    asr_write(pcr, FIELD_PUT(PCR_SC, pair) | PCR_ULRO | PCR_OVRO);
    return asr_read(pcr) & EVENT_FIELDS;
}

/* Codes that exist on every counter, and differ from pair to pair. */
static uint64_t events_for(uint32_t pair)
{
    return pcr_events(SUN4U_PREFETCH_INSTRUCTIONS - pair, SUN4U_PREFETCH_INSTRUCTIONS - pair - 1);
}

/* PCR.SC selects each of four pairs, and each has a PIC of its own. */
CHECK(four_pairs, "four-pairs", "illumos opl_pcbe.c, PCR.SC", CHECK_ONCE)
{
    uint64_t written[SUN4U_PAIRS];
    uint64_t changed = 0;

    for (uint32_t pair = 0; pair < SUN4U_PAIRS; pair++) {
        events_of(pair);
        asr_write(pic, PATTERN * (pair + 1));
        written[pair] = asr_read(pic);
    }
    for (uint32_t pair = 0; pair < SUN4U_PAIRS; pair++) {
        events_of(pair);
        changed |= asr_read(pic) != written[pair] || !written[pair] ? BIT(pair) : 0;
    }
    expect_equal("pairs-without-their-own-pic", 0, changed);
}

/*
 * A write with ULRO clear sets SL and SU of the selected pair, and of no other. One with ULRO set
 * changes neither.
 */
CHECK(events_kept, "events-kept", "illumos opl_pcbe.c, ULRO", CHECK_ONCE)
{
    uint64_t written[SUN4U_PAIRS];
    uint64_t changed = 0;

    for (uint32_t pair = 0; pair < SUN4U_PAIRS; pair++) {
        asr_write(pcr, FIELD_PUT(PCR_SC, pair) | events_for(pair) | PCR_OVRO);
        written[pair] = asr_read(pcr) & EVENT_FIELDS;
        expect_equal("event-bits-not-written", 0, written[pair] ^ events_for(pair));
    }
    for (uint32_t pair = 0; pair < SUN4U_PAIRS; pair++) {
        asr_write(pcr, FIELD_PUT(PCR_SC, pair) | EVENT_FIELDS | PCR_ULRO | PCR_OVRO);
        changed |= events_of(pair) != written[pair] ? BIT(pair) : 0;
    }
    expect_equal("pairs-whose-events-changed", 0, changed);
}

/*
 * As on SPARC64 V, NC gives four pairs, ULRO and OVRO read as zero, and software can set a flag,
 * which raises no interrupt. A chip that differs is unchecked.
 */
CHECK(like_sparc64_v, "like-sparc64-v", "SPARC64 V supplement 5.2.11", CHECK_ONCE)
{
    asr_write(pcr, PCR_ULRO | PCR_OVRO);
    expect_assumed("nc", SUN4U_PAIRS - 1, FIELD_GET(PCR_NC, asr_read(pcr)));
    expect_assumed("ulro-and-ovro", 0, asr_read(pcr) & (PCR_ULRO | PCR_OVRO));
    asr_write(pcr, PCR_ULRO | FIELD_PUT(PCR_OVF, SUN4U_COUNTERS));
    expect_assumed("interrupt-from-written-flags", 0, asr_read(softint) & SOFTINT_LEVEL_15);
    expect_assumed("written-flags", SUN4U_COUNTERS, check->driver->overflows());
}
