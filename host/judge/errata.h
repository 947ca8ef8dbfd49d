/* Known deviations. docs/errata.md gives the format. */
#pragma once

#include "host/results/result.h"

struct deviation {
    text_list results;
    text_list codes; /* globs on the codes of events, whatever their tables call them */
    const char *what;
    bool vague;      /* the vendor does not say how the counts are wrong, so it covers nothing */
    bool relative;   /* the range is for the excess, not for the value seen */
    const char *per; /* an expression: the excess is for each of these; or NULL */
    long double low;
    long double high;
};

struct erratum {
    const char *id; /* entries with one id are one defect */
    const char *summary;
    const char *reference;
    bool intermittent;
    bool built_in;
    condition_list conditions; /* Applies: what the part is */
    condition_list affects;    /* its versions and configurations that have the defect */
    LIST(struct deviation) deviations;
};

typedef LIST(struct erratum) erratum_list;

/* Loads the built-in errata and those in `paths`. */
bool errata_load(text_list paths, erratum_list *errata, struct error *error);

/* Reads each NAME=VALUE of --fact. Fails for a fact that no erratum's Affects could make use of. */
bool errata_read_facts(erratum_list errata, text_list words, fact_list *facts, struct error *error);

enum erratum_fit {
    ERRATUM_UNRELATED, /* another part, or a version or configuration without the defect */
    ERRATUM_RESEMBLED, /* the right part, but the run does not show whether it is affected */
    ERRATUM_APPLIES,
};

enum erratum_fit erratum_fit(const struct erratum *erratum, fact_list facts);

/* The first fact that Affects needs and the run does not give, or NULL. */
const char *erratum_unknown_fact(const struct erratum *erratum, fact_list facts);

/* Those that apply to a run with those facts, and those that its failures may resemble. */
erratum_list errata_of_platform(erratum_list errata, fact_list facts);

/* Names the errata that cover a failure, or that it resembles. Wholly covered, it is `known`. */
struct result errata_annotate(erratum_list errata, fact_list facts, struct result failure);

/* The first that names the result, whatever it says of it; or NULL. */
const struct erratum *errata_naming(erratum_list errata, const struct result *result);

/* The ids of the vague errata that name the result, after `listed`. NULL if there are none at all.
 */
const char *errata_published(erratum_list errata, const struct result *result, const char *listed);

enum erratum_trace {
    ERRATUM_UNTRIED, /* no result that it names was judged */
    ERRATUM_ABSENT,
    ERRATUM_SHOWN,
};

/* `results` and `facts` are those of one core. */
enum erratum_trace erratum_trace(const struct erratum *erratum, result_list results,
                                 fact_list facts);
