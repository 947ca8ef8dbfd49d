/*
 * What the checks of Arm's PMUs share, in AArch64, AArch32 and Armv8.1-M. Each check starts from
 * the driver's reset(): PMCR.E is set, and no counter is enabled. Comments use AArch64's names.
 *
 * Event counters mostly count SW_INCR here, which the architecture requires to be precise.
 */
#pragma once

#include "tests/target/check.h"
#include ARMPMU_PORT

/* A check for every port. It asks for a flag because a Cortex-M may have only a DWT, with none. */
#define ARM_CHECK(function, name, clause, topic, scope)                                            \
    CHECK_DEFINE(function, name, ARMPMU_CLAUSE(clause), topic, (scope) | PMU_FLAGS)

#define EACH_COUNTER       CHECK_EACH
#define EACH_EVENT_COUNTER (CHECK_EACH | PMU_PROGRAMMABLE)

#define LOW_WORD  BITS(31, 0)
#define HIGH_WORD BITS(63, 32)

/* How many software increments expect_counting() makes. */
#define INCREMENTS 8

/* Each of these takes effect at once. */
#define PUT(name, value)                                                                           \
    do {                                                                                           \
        SYSREG_WRITE(name, value);                                                                 \
        armpmu_sync();                                                                             \
    } while (0)
#define ASSIGN(name, bits, on)                                                                     \
    PUT(name, (SYSREG_READ(name) & ~(uint64_t)(bits)) | ((on) ? (bits) : 0))
#define SET(name, bits)   ASSIGN(name, bits, true)
#define CLEAR(name, bits) ASSIGN(name, bits, false)

/* A value for a counter that is its alone, and fills its width. */
uint64_t sentinel(const struct check *check, uint32_t counter);

/* Builds the name of an expectation. It lasts until the next call. */
const char *named(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Runs long enough for a count, or an overflow, to come down the pipeline. Any level may call it.
 */
void settle(void);

void set_count(uint32_t counter, uint64_t value);
void set_type(uint32_t counter, uint64_t type);

/* Enables a counter for an event in every mode. The cycle counter ignores the event. */
void start_counting(uint32_t counter, enum armpmu_event event);

void increment(uint64_t counters);

/* The counter's overflow flag. */
bool flag_of(uint32_t counter);

/* Presets a counter, moves it on a little, stops it and returns its value. */
uint64_t advance_from(uint32_t counter, uint64_t preset);

/*
 * Whether a started counter counts while `level` runs. Both reads are made in that level, so the
 * way there and back plays no part.
 */
bool expect_counting(const char *what, bool wanted, uint32_t counter, enum arch_mode level);

/* Sets the flag of the check's counter, by a wrap where there is no other way. */
void raise_flag(const struct check *check);

/* What PMCR.D divides by. */
#define DIVISOR 64

/* States how many CPU_CYCLES on that counter go to one count of the cycle counter. */
void expect_divisor(uint32_t counter, uint64_t wanted);

/* States that PMCR.N, IMP and IDCODE ignore a write. */
void expect_pmcr_fixed(void);
