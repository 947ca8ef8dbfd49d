/* A core's kernels with their signatures, and an event's counts as series in those kernels. */
#pragma once

#include "host/expect/expectation.h"
#include "host/fit/interval.h"
#include "host/fit/slope.h"

struct known_kernel {
    const struct log_kernel *logged; /* NULL if its records are not all there */
    struct signature signature;
};

struct kernel_table {
    const struct log_core *core;
    struct knowledge knowledge;
    struct known_kernel *by_number;
    bool unpaced; /* the kernels' cycles are known to be wrong */
};

/* An event's counts in one kernel. */
struct series {
    const struct signature *kernel;
    const struct log_series *logged;
    const struct log_series *pace; /* may be NULL */
    struct slope slope;
    bool provoked; /* some clause says that this kernel must move the event */
    struct exposure exposure;
};

typedef LIST(struct series) series_list;

/* `other` is NULL, or a table of the same knowledge. It lends its signatures if they are alike. */
struct kernel_table kernel_table_open(const struct log_core *core,
                                      const struct knowledge *knowledge,
                                      const struct kernel_table *other);

/* Whether the log has all the event's records, and those of its kernels and its counters. */
bool kernel_table_has_all(const struct kernel_table *kernels, const struct log_event *event);

/* The kernel of `logged` must be in the table. */
struct series kernel_table_series(const struct kernel_table *kernels,
                                  const struct log_series *logged);

struct interval series_interval(const struct series *series);

bool series_moves(const struct series *series);
bool event_moves(const struct log_event *event);

/* The kernel's cycles in one pass, or 0 if that is not known. */
double series_cycles(const struct series *series);
