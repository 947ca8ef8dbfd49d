/* The plan as plain data, between the planner and the encoder. wire/plan.h explains the fields. */
#pragma once

#include "host/base/facts.h"
#include "host/base/file.h"
#include "host/plan/bench.h"
#include "host/plan/container.h"
#include "wire/work.h"

typedef LIST(uint64_t) code_list;

struct planned_event {
    const char *name;
    uint64_t code;
    uint32_t flags;
    const char *counts; /* may be NULL */
    const char *errata; /* may be NULL */
    struct pmu_event encoding;
    LIST(struct plan_kernel) kernels;
    code_list partners;
    code_list glances;

    /* These are only for sharding. */
    size_t place;             /* in its table */
    LIST(uint32_t) essential; /* the few of its kernels that show that it is alive, and no copy */
};

typedef LIST(struct planned_event) planned_event_list;
typedef LIST(struct plan_stimulus) stimulus_list;

struct planned_table {
    const char *name;
    planned_event_list events;
    stimulus_list stimuli;
};

struct planned_match {
    const char *pattern;
    uint32_t table;
    const char *row; /* its id as the user wrote it, or "" in a built-in table */
};

typedef LIST(size_t) unit_list;

/* What a small image holds. All zeros is everything. */
struct part {
    bool is_lean;     /* it holds only these, with the kernels that they need: */
    unit_list checks; /* the numbers of their sections */
    unit_list events; /* their places */
    bool searches;    /* for what moves a counter, where the table does not say */
    size_t generated; /* its events get so many of the generated kernels, */
    size_t first_generated;

    /*
     * The other generated kernels are in other parts, and not left out. A part that has any of
     * them then gives its events only their essential kernels besides.
     */
    bool generated_are_dealt;
};

struct planned_code {
    const char *text;
    uint32_t needs;
    struct bytes code;
};

typedef LIST(struct planned_code) planned_code_list;

typedef LIST(uint32_t) offset_list;

struct planned_field {
    struct work_field field;
    offset_list offsets;
};

struct planned_symbol {
    uint32_t offset;
    const char *name;
};

/* The user's own code. wire/work.h explains the fields. */
struct planned_work {
    uint32_t repeats;
    bool cold;
    struct work_layout layout;
    struct bytes bytes;
    LIST(struct planned_field) fields;
    LIST(struct planned_symbol) symbols;
};

struct host_plan {
    struct plan_settings settings;
    struct bytes tree;
    fact_list facts;
    struct scope scope;
    struct scope remainder;
    LIST(struct planned_match) matches;
    LIST(struct planned_table) tables;
    planned_event_list common;
    LIST(planned_code_list) generated;
    struct plan_board board;
    const struct planned_work *work; /* or NULL */

    /* These are for packing, and do not travel. */
    struct container_shape shape;
    struct bench bench;
    struct part part;
    uint32_t shards_needed; /* not 0 if the plan is not a shard, and fits only as so many */
};

bool plan_encode(const struct host_plan *plan, struct bytes *bytes, struct error *error);
