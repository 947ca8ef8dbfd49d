/* What the judge makes of a log, as plain data for the reports. */
#pragma once

#include "host/expect/expectation.h"
#include "host/log/log.h"

enum verdict {
    VERDICT_PASS,
    VERDICT_FAIL,
    VERDICT_KNOWN,
    VERDICT_SKIP,
    VERDICT_UNCHECKED,
    VERDICT_COUNT
};

enum exit_status {
    EXIT_PASSED,
    EXIT_FAILED,
    EXIT_MISUSE,
    EXIT_DAMAGED,
    EXIT_NOTHING_JUDGED
};

/* One comparison of what was wanted with what was seen. */
struct observation {
    const char *what;     /* a check's name for it, or for an event the kernel */
    const char *counters; /* for an event */
    const char *expected;
    const char *measured;
    long double seen;   /* wide enough for any count */
    long double excess; /* how far above the wanted range, or below if negative; 0 if it held */
    bool held;
};

typedef LIST(struct observation) observation_list;

struct measurement {
    const char *kernel;
    text_list counters;
    const struct log_series *series;
    double per_pass;
    struct amount expected;
};

struct result {
    const char *id;
    enum verdict verdict;
    const char *reason;
    uint32_t core;
    observation_list observations; /* all that failed; for a check that passed, its last */
    text_list errata;
    const char *repeat; /* the command that repeats a failure */

    /* Of a check: */
    const char *property;
    const char *counter;
    const char *clause;
    text_list miscounted; /* events whose wrong counts it takes the blame for */

    /* Of an event: */
    const char *event;
    uint64_t code;
    enum strength strength;
    const struct expectation *expectation;
    text_list choices; /* those that the core was seen to make */
    const char *seems; /* of one that failed: "counts stores", or NULL */
    LIST(struct measurement) measurements;
};

typedef LIST(struct result) result_list;

/* An erratum that applies to the run. */
struct erratum_use {
    const char *id;
    const char *summary;
    const char *reference;
    bool shown;
    bool stale; /* what it names was judged, and it did not show */
};

struct report {
    const struct log *log;
    result_list results;
    size_t counts[VERDICT_COUNT];
    LIST(struct erratum_use) errata;
    text_list damage; /* the log's, and what the runner adds */
    bool blocked;     /* the platform was shown to prohibit counting */
    enum exit_status status;
    const char *outcome; /* the status in words */
};

const char *verdict_name(enum verdict verdict);
