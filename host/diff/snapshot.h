/* As much of a report as a comparison needs, whether it was just judged or was saved. */
#pragma once

#include "host/judge/results.h"

struct snapshot_rate {
    const char *kernel;
    double per_pass;
};

struct snapshot_entry {
    const char *id;
    const char *event; /* NULL for a check */
    enum verdict verdict;
    const char *strength; /* or "" */
    const char *reason;
    const char *choices;
    fact_list broken;    /* what was measured, by the name of each observation that did not hold */
    size_t broken_count; /* of those observations, several of which may have one name */
    LIST(struct snapshot_rate) rates;
    bool left_out; /* by globs. It stays, as the other side may have it under another id */
};

struct snapshot {
    const char *name; /* of its file */
    fact_list facts;
    LIST(struct snapshot_entry) entries;
    text_list damage;
    text_list warnings;
    bool nothing_judged;
};

void snapshot_add_broken(struct snapshot_entry *entry, const char *name, const char *measured);

/* Marks what the globs leave out. */
void snapshot_narrow(struct snapshot *snapshot, text_list only, text_list skip);

struct snapshot snapshot_of_report(const struct report *report);

/* Returns false if the text is no JSON report that this version can read, from `line` on. */
bool snapshot_of_json(const char *text, size_t size, struct snapshot *snapshot, size_t *line);
