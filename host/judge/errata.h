/* Known deviations. docs/errata.md gives the format. */
#pragma once

#include "host/judge/results.h"

struct deviation {
    text_list results;
    const char *what;
    bool relative; /* the range is for the excess, not for the value seen */
    long double low;
    long double high;
};

struct erratum {
    const char *id; /* entries with one id are one defect */
    const char *summary;
    const char *reference;
    bool intermittent;
    condition_list conditions;
    LIST(struct deviation) deviations;
};

typedef LIST(struct erratum) erratum_list;

/* Loads the built-in errata and those in `paths`. */
bool errata_load(text_list paths, erratum_list *errata, struct error *error);

/* Turns the failures that are wholly covered into `known`, and lists the errata that apply. */
void errata_apply(erratum_list errata, struct report *report);

/* Then marks those that apply, had their chance, and did not show. */
void errata_find_stale(erratum_list errata, struct report *report);

/* For joining reports. */
void errata_note_shown(struct report *report, const struct erratum_use *use);
void errata_name_once(struct result *result, const char *id);
