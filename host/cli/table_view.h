/* What the `events` commands share: the chosen events, with expectations and encodings. */
#pragma once

#include <jansson.h>

#include "host/cli/options.h"
#include "host/plan/planner.h"

struct encoding {
    const char *family;
    struct pmu_event event;
};

struct viewed_event {
    const struct table_event *entry;
    const struct expectation *expectation;
    LIST(struct encoding) encodings;
};

struct table_view {
    const struct table *table;
    const struct knowledge *knowledge;
    LIST(struct viewed_event) events;
};

typedef LIST(struct table_view) table_view_list;

/* Operands are globs, like --only. Unless `encodes`, a table may be of no known architecture. */
bool table_views_load(const struct options *options, bool encodes, table_view_list *views,
                      struct error *error);

/* Prints {"format": 1, KEY: value}, and takes over the value. */
void table_view_dump(FILE *out, const char *key, json_t *value);
void table_views_dump(FILE *out, table_view_list views,
                      json_t *(*describe)(const struct viewed_event *));
