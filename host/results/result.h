/* One result, whether it was just judged or was read from a report. */
#pragma once

#include "host/expect/expectation.h"
#include "host/log/log.h"
#include "host/scope/id.h"

enum verdict {
    VERDICT_PASS,
    VERDICT_FAIL,
    VERDICT_KNOWN,
    VERDICT_SKIP,
    VERDICT_UNCHECKED,
    VERDICT_COUNT
};

/* What it means for the exit status that a result was not judged. */
enum shortfall {
    SHORTFALL_EXCUSED,  /* nothing: the target lacks it, or nothing is expected of it */
    SHORTFALL_LOST,     /* its records are damaged, which the log's damage already says */
    SHORTFALL_EXPECTED, /* missed: the user's own table or --raw says that it can be judged */
    SHORTFALL_DEMANDED, /* missed: --only names it exactly, or --require asks for it */
    SHORTFALL_BLOCKED,  /* missed: a trap, a hang, or a dead counter or core stood in the way */
};

/* One comparison of what was wanted with what was seen. */
struct observation {
    const char *what;     /* a check's name for it, or for an event the kernel */
    const char *counters; /* for an event */
    const char *expected;
    const char *measured;
    const char *detail; /* the counts that break it, where `measured` does not show that; or NULL */
    long double seen;   /* wide enough for any count */
    long double excess; /* how far above the wanted range, or below if negative; 0 if it held */
    bool held;
    bool covered; /* by an erratum */

    /* For an event that was just judged: */
    const struct signature *kernel;
    const vocabulary *words; /* of that signature */
    struct log_window window;
};

/* A generated kernel that miscounts. */
struct failing_sequence {
    struct observation observation;
    const char *recipe;
    text_list instructions;
    bool is_shortest;         /* none of its parts miscounts */
    struct log_window window; /* in the run of `repeat`; zeros if that is not known */
    const char *repeat;
};

typedef LIST(struct observation) observation_list;

struct measurement {
    const char *kernel;
    text_list counters;
    const struct log_series *series; /* NULL if it was read from a report */
    double per_pass;
    struct amount expected;
};

struct result {
    struct result_id id;
    const char *name; /* the id as text */
    enum verdict verdict;
    enum shortfall shortfall;
    const char *reason;
    observation_list observations; /* all that failed; for a check that passed, its last */
    text_list choices;             /* those that the core was seen to make */
    text_list errata;              /* that cover it, in whole or in part */
    text_list resembles;           /* errata that would, if the run had shown its version */
    text_list runs;                /* where several are merged: those in which it failed */
    const char *repeat;            /* the command that repeats a failure */

    /* Of a check: */
    const char *clause;
    bool whole_step; /* it stands for the check's results on every counter, which a hang cost */

    /* Of an event: */
    uint64_t code;
    enum strength strength;
    const struct expectation *expectation; /* NULL if it was read from a report */
    const char *shard;                     /* of the run that gave it, or NULL */
    bool unprovoked; /* it is unchecked only because no kernel that ran was meant to move it */
    bool blamed; /* its counts are wrong, but a failed check of its only counter explains that */
    const char *seems;                 /* of one that failed: "counts stores", or NULL */
    const char *table_errata;          /* of one that failed: those that excuse nothing, or NULL */
    struct failing_sequence *sequence; /* of one that failed, or NULL */
    LIST(struct measurement) measurements;
};

typedef LIST(struct result) result_list;

/* In the reason of an event that is `blamed`, just before the id of that check. */
#define RESULT_BLAME_WORDS ", but its only counter fails "

/* In the reason of an event that is in doubt, just before the first kernel that raised it. */
#define RESULT_KERNEL_WORDS ", in the kernel "

const char *verdict_name(enum verdict verdict);

/* A result that has only its id so far. */
struct result result_open(struct result_id id);

/* The result without its verdict, and without all that spoke for that verdict. */
struct result result_unchecked(struct result result, enum shortfall shortfall, const char *reason);

/* What was measured, and its detail if it has one. */
const char *observation_measured_text(const struct observation *observation);

/* The event of one observation of pmu/event-agreement. */
struct result_id result_miscounted_event(const struct result *agreement,
                                         const struct observation *observation);

/* Any sequence is shorter than none. */
static inline bool result_sequence_is_shorter(const struct failing_sequence *one,
                                              const struct failing_sequence *other)
{
    return !other || one->instructions.count < other->instructions.count;
}

static inline bool result_is_event(const struct result *result)
{
    return !result->id.counter;
}

static inline bool result_is_judged(const struct result *result)
{
    return result->verdict <= VERDICT_KNOWN;
}

static inline bool result_is_missed(const struct result *result)
{
    return !result_is_judged(result) && result->shortfall >= SHORTFALL_EXPECTED;
}

/* The stretch of one core, where the results are in the order of their cores. */
result_list results_of_core(result_list results, uint32_t core);

/* The results' addresses in the order of their names. Those with one name keep their order. */
typedef LIST(const struct result *) result_index;
result_index results_index(result_list results);

/* NULL if there is none. */
const struct result *results_find(result_index index, const char *name);
