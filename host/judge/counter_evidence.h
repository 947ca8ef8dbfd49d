/* An event as one counter saw it, and what its clauses make of that. */
#pragma once

#include "host/fit/kernel_table.h"
#include "host/results/result.h"

/* One count is clearly more than another if it is so many times as large. */
#define CLEARLY 2

/* Another event that a relation may name. */
struct partner {
    const struct log_event *event;
    bool sound;   /* it passed by itself */
    bool nominal; /* its expectation names misses or the like */
};

typedef LIST(struct partner) partner_list;

struct counter_evidence {
    const struct knowledge *knowledge;
    const struct expectation *expectation;
    partner_list partners; /* a clause that names an event which is not here is left out */
    const char *counter;
    uint32_t width;
    bool steady; /* it is on RTL, and neither its counts nor their cycles vary by more than one */
    bool repeats_exactly; /* it is on RTL, and no kernel's cycles vary at all */
    series_list all_series;
};

struct counter_result {
    enum verdict verdict; /* pass, fail or unchecked */
    enum strength strength;
    const char *reason;
    observation_list broken;
    uint32_t choices;    /* the open choices of a Counts clause that fit best */
    text_list decided;   /* those in words, where the kernels could tell */
    const char *erratic; /* a kernel in which it varies, though nothing should; or NULL */
    bool unprovoked;     /* no kernel that ran was meant to move it */
};

struct clause_result {
    bool applied;        /* to at least one kernel */
    bool provoked;       /* and one of those had to move the event */
    const char *doubt;   /* why it neither held nor broke, or NULL */
    const char *summary; /* of a break */
    enum strength strength;
};

/* Adds a broken observation: `expected` in one pass of the series' kernel. */
void note_break(const struct counter_evidence *evidence, const struct series *series,
                struct amount expected, struct counter_result *result);

/* The kernel's instructions in one pass, or 0 if that is not known. */
double series_instructions(const struct counter_evidence *evidence, const struct series *series);
