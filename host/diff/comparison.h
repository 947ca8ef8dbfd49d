/* What changed between two runs. docs/comparing.md states the rules. */
#pragma once

#include "host/diff/snapshot.h"

enum change_kind {
    CHANGE_REGRESSION,
    CHANGE_IMPROVEMENT,
    CHANGE_OTHER,
    CHANGE_NEW,
    CHANGE_UNKNOWN, /* damage hides one side */
    CHANGE_COUNT
};

struct change {
    enum change_kind kind;
    const char *id;
    const struct snapshot_entry *before; /* NULL if it is new */
    const struct snapshot_entry *after;  /* NULL if it has vanished */
    const char *detail;
};

struct fact_change {
    const char *name;
    const char *before; /* either may be NULL */
    const char *after;
};

struct comparison {
    struct snapshot before;
    struct snapshot after;
    LIST(struct change) changes; /* in the order of `after`, then those that vanished */
    LIST(struct fact_change) facts;
    size_t counts[CHANGE_COUNT];
    size_t unchanged;
    enum exit_status status;
    const char *outcome;
};

struct comparison compare(struct snapshot before, struct snapshot after);

/*
 * Refuses two sides that are not the same shard, or both whole; NULL stands for whole. A shard
 * lacks most results, and also the failures in other shards that would put its own in doubt.
 */
bool comparison_check_shards(const char *before, const char *after, struct error *error);

/* The same for two snapshots, unless damage may have swallowed the fact. */
bool comparison_is_fair(const struct snapshot *before, const struct snapshot *after,
                        struct error *error);
