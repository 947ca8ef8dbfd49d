/* Judges an event on each counter that measured it, and weighs those findings. */
#pragma once

#include "host/judge/bench.h"

/* A counter that failed an exact event which another counter passed. */
struct dissent {
    const char *counter;
    observation_list observations;
};

struct testimony {
    struct finding finding;
    LIST(struct dissent) dissents;
};

/* `view` gives the expectation and the partners. Each of the event's kernels must be known. */
struct testimony witnesses_hear(const struct bench *bench, const struct log_event *event,
                                struct view view);

text_list witnesses_names(const struct log *log, uint64_t counters);
