/* How two tables differ, by name and by code. */
#pragma once

#include "host/tables/tables.h"

enum change_kind {
    CHANGE_RECODED, /* the name has another code */
    CHANGE_RENAMED, /* the code has another name */
    CHANGE_REMOVED,
    CHANGE_ADDED,
    CHANGE_ALTERED,  /* the name and code stay, but not the counters or the expectation */
    CHANGE_REWORDED, /* only the description differs */
    CHANGE_KIND_COUNT
};

struct change {
    enum change_kind kind;
    const struct table_event *old; /* or NULL */
    const struct table_event *new; /* or NULL */
    const char *detail;            /* may be empty */
};

struct changes {
    LIST(struct change) list;
    size_t same;
};

/* Names are compared without their letter case. */
struct changes changes_between(const struct table *old, const struct table *new);
