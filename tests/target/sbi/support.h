/* What the checks of SBI's PMU extension share. They call the firmware, not the driver. */
#pragma once

#include "pmu/sbi/sbi_pmu.h"
#include "tests/target/check.h"

/* Far above zero, and more than a running counter can gain in a few calls. */
#define PRESET BIT(23)
#define SLACK  BIT(20)

#define GENERAL_EVENT(code)  ((struct sbi_pmu_event){SBI_PMU_EVENT(SBI_PMU_TYPE_GENERAL, code), 0})
#define FIRMWARE_EVENT(code) ((struct sbi_pmu_event){SBI_PMU_EVENT(SBI_PMU_TYPE_FIRMWARE, code), 0})

#define NO_COUNTER 64

static inline uint64_t lowest(uint64_t bits)
{
    return bits & -bits;
}

/* The log has error codes without their sign, and a note names those of a mismatch. */
bool expect_error(const char *what, long wanted, long seen);

/* Shared memory out of reach gives INVALID_ADDRESS, or FAILED by a firmware's own limits. */
bool expect_bad_address(const char *what, long seen);

/* That a counter holds `value`, but for what it may have counted since. */
bool expect_value(const char *what, uint32_t counter, uint64_t value);

/* These return false once they have ended the check with a reason. */
bool need_version(uint32_t major);
bool need_room_for_preset(const struct check *check);

struct sbi_pmu_event event_of(const struct stimulus *stimulus, uint32_t counter);
struct sbi_pmu_event stimulus_event(uint32_t counter);

/* Whether the firmware configures this very counter. If not, it is left with nothing new. */
bool claim(uint32_t counter, struct sbi_pmu_event event, uint64_t flags);

/* Claims it for its stimulus, or ends the check with a reason. */
static inline bool need_counter(uint32_t counter)
{
    bool claimed = counter != NO_COUNTER && claim(counter, stimulus_event(counter), 0);

    if (!claimed)
        check_unchecked("no counter that counts could be configured for this check");
    return claimed;
}

/* Whether it would, which leaves the counter free. */
bool offers(uint32_t counter, struct sbi_pmu_event event);

/* Sets the value of a configured counter, and stops it with these flags. */
void preset(uint32_t counter, uint64_t value, uint64_t stop_flags);

uint64_t settled_value(uint32_t counter);

/* What a stimulus adds to the counter; what its own does; and whether that is anything. */
uint64_t gain_over(uint32_t counter, const struct stimulus *stimulus);
uint64_t gain(uint32_t counter);
bool moves(uint32_t counter);

/*
 * For features that most firmware lacks, so that one skip serves all counters: runs `body` on each
 * of these as the runner would, within one result. A note names the counter that fails.
 */
void try_each(const struct check *check, uint64_t counters,
              void (*body)(const struct check *check));

/* The counters that were seen to count and can be stopped. */
uint64_t stoppable(const struct check *check);

/* An index that counter_get_info refuses: the first at or above num_counters, or one below it. */
uint64_t index_past_the_end(void);
uint32_t index_in_a_gap(void); /* or NO_COUNTER */

/* A page for sharing with the firmware. The eight bytes after it are ours too. */
#define SHARED_SIZE 4096
void *shared_page(void);
