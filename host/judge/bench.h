/* A log's kernels with their signatures, and its series as readings of them. */
#pragma once

#include "host/judge/view.h"

struct bench_kernel {
    const struct log_kernel *logged; /* NULL if its records are not all there */
    struct signature signature;
};

/* What all events of a log are judged against. */
struct bench {
    const struct log *log;
    struct knowledge knowledge;
    struct bench_kernel *kernels; /* by number */
    bool unpaced;                 /* the kernels' cycles are known to be wrong */
};

struct bench bench_open(const struct log *log, const struct knowledge *knowledge);

/* Whether the log has all the event's records, and those of its kernels and its counters. */
bool bench_has_all(const struct bench *bench, const struct log_event *event);

bool bench_saw_move(const struct log_event *event);

/* The series' kernel must be known to the bench. */
struct reading bench_reading(const struct bench *bench, const struct log_series *series);
