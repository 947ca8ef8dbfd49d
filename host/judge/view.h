/* Judges an event as one counter saw it. docs/expectations.md states the rules. */
#pragma once

#include "host/judge/results.h"
#include "host/judge/slope.h"

/* An event's counts in one kernel. */
struct reading {
    const struct signature *kernel;
    const struct log_series *series;
    const struct log_series *pace; /* may be NULL */
    struct slope slope;
    bool provoked;  /* some clause says that this kernel must move the event */
    double handled; /* what unseen handlers may have added to each pass, even in the least counts */
};

/* Another event that a relation names. */
struct partner {
    const struct log_event *event; /* NULL: it is of no use */
    bool sound;                    /* it passed by itself */
};

struct view {
    const struct knowledge *knowledge;
    const struct expectation *expectation;
    const char *counter;
    uint32_t width;
    LIST(struct reading) readings;

    /* NULL leaves out the clauses that name other events. */
    struct partner (*partner)(const void *context, uint64_t code);
    const void *context;
};

struct finding {
    enum verdict verdict; /* pass, fail or unchecked */
    enum strength strength;
    const char *reason;
    observation_list broken;
    uint32_t choices;  /* the open choices of a Counts clause that fit best */
    text_list decided; /* those in words, where the kernels could tell */
    bool unprovoked;   /* no kernel that ran was meant to move it */
};

struct finding view_judge(struct view *view);

/* Between the files that judge a view. */

/* What one clause came to. */
struct ruling {
    bool applied;        /* to at least one kernel */
    bool provoked;       /* and one of those had to move the event */
    const char *doubt;   /* why it neither held nor broke, or NULL */
    const char *summary; /* of a break */
    enum strength strength;
};

struct ruling view_compare(struct view *view, const struct clause *clause, struct finding *finding);
struct ruling view_follow(struct view *view, const struct clause *clause, struct finding *finding);

/* Adds a broken observation: `expected` in one pass of the reading's kernel. */
void view_note_break(const struct view *view, const struct reading *reading, struct amount expected,
                     struct finding *finding);

bool reading_moves(const struct reading *reading);

/* The kernel's instructions or cycles in one pass, or 0 if that is not known. */
double reading_instructions(const struct view *view, const struct reading *reading);
double reading_cycles(const struct reading *reading);
