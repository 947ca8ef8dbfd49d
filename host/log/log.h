/* A log as plain data. docs/log.md describes the records. */
#pragma once

#include "host/base/facts.h"
#include "host/base/file.h"
#include "wire/plan.h"

#define LOG_SIZE_LIMIT (256 * MEBIBYTE) /* after gunzip too */
#define LOG_LINE_LIMIT (16 * MEBIBYTE)

struct log_sample {
    uint32_t passes;
    bool repeated; /* the least came more than once */
    uint64_t least;
    uint64_t most;
};

struct log_series {
    uint32_t kernel;
    uint64_t counters;
    LIST(struct log_sample) samples; /* at least three, by rising length */
};

typedef LIST(struct log_series) series_list;

struct log_kernel {
    uint32_t number;
    const char *line;       /* "NAME SIGNATURE" */
    struct log_series pace; /* the cycle counter's counts; no samples if there are none */
    bool whole;
};

/* A kernel that could not run. */
struct log_unfit {
    const char *name;
    const char *line; /* its name and its first token */
    const char *reason;
};

struct log_counter {
    uint32_t number;
    const char *name;
    uint32_t width;
    uint32_t capabilities;
    const char *life; /* "live", "dead" or "untried" */
};

enum log_presence {
    LOG_LISTED,
    LOG_ADVERTISED,
    LOG_ABSENT,
    LOG_OPTIONAL
};

struct log_event {
    const char *name;
    uint64_t code;
    uint32_t core;
    enum log_presence presence;
    bool partner;
    bool whole;          /* none of its records can be missing */
    const char *counts;  /* the user's expectation, or NULL */
    const char *refusal; /* why it could not be programmed, or NULL */
    const char *mishap;  /* why a measurement is missing, or NULL */
    uint64_t confined;   /* of an unknown code that moved on some counters only: those */
    series_list series;
    series_list probes; /* only for fitting what it counts */
};

enum log_check_kind {
    LOG_STATEMENT,
    LOG_SKIP,
    LOG_UNCHECKED
};

/* One `check` record. A result that fails in several ways has several in a row. */
struct log_check {
    const char *id;
    const char *clause; /* NULL if that record was lost */
    uint32_t core;
    enum log_check_kind kind;
    const char *what;
    uint64_t low;
    uint64_t high;
    uint64_t seen;
    const char *text; /* a note or a reason; may be empty */
    bool whole;       /* no record is missing on either side of it */
};

struct log {
    fact_list facts;
    fact_list state;
    LIST(struct log_counter) counters;
    LIST(struct log_kernel) kernels;
    LIST(struct log_unfit) unfit;
    LIST(struct log_check) checks;
    LIST(struct log_event) events;
    const char *no_pmu; /* why, or NULL */
    const char *misfit; /* what the plan asked for that the core cannot do, or NULL */

    /* All the above is one core's, the first to be tested. Each other has such a log of its own. */
    uint32_t core;
    const char *no_core; /* why it did not start, or NULL */
    struct log *next_core;

    text_list damage;   /* empty if the run is whole */
    bool context_whole; /* all that comes before the first check or event is there */
    bool checks_whole;  /* no check can be missing */
    bool events_whole;  /* nor any event's record */
    uint64_t format;
    size_t run; /* which of the text's runs this is, from 1 */
    size_t run_count;
    const struct log *broken_last; /* the last run, if that is another one and is not whole */

    const char *path;     /* where it was loaded from or saved, or NULL */
    struct bytes console; /* of a run that has just been taken */
    struct {
        struct log *items;
        size_t count;
    } shards; /* of a merged log, which has no checks or events of its own */
};

/* In place of a run's number. If no run is whole, the first also takes the last. */
#define LOG_LAST_WHOLE_RUN 0
#define LOG_LAST_RUN       SIZE_MAX

/* Takes the last whole run in `text`. Fails on a later format, or past a limit. */
bool log_read(struct bytes text, struct log *log, struct error *error);

/* The same for any run of a file, which may be compressed, and is never in memory as a whole. */
bool log_load(const char *path, size_t run, struct log *log, struct error *error);

/* Whether `path` is a regular file that holds an intact record. */
bool log_is_in(const char *path);

/* "emulator", "model", "rtl", "hardware" or "unknown". */
static inline const char *log_evidence(const struct log *log)
{
    return facts_get(log->facts, "evidence") ?: "unknown";
}
