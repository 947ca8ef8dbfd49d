/* Results and their scope: the one type behind `run`, `check`, `diff`, baselines and each format.
 */
#pragma once

#include "host/results/cause.h"

#define REPORT_FORMAT 1

typedef LIST(struct core_profile) core_list;

struct erratum_note {
    const char *id;
    const char *summary;
    const char *reference;
    const char *lacking; /* if it is only resembled: the fact that the run does not give */
};

struct result_set {
    const char *name;    /* of its file, where it is compared */
    struct scope scope;  /* what was asked for */
    text_list required;  /* globs: what --require asks to be judged */
    text_list idle;      /* options, such as "--only X", whose glob finds no result */
    text_list unreached; /* those of --require that ask for more than was run */
    const char *shard;   /* K/N if it holds only that part of the scope, or NULL */
    core_list cores;     /* never empty; the first is the one that was tested first */
    result_list results;

    /* In a comparison of two single cores, a glob may name either's number. */
    bool has_alias;
    uint32_t alias;

    /* Of the runs: */
    text_list damage;
    text_list mended;            /* damage that another run has made up for */
    text_list merged;            /* their labels, if there are several */
    text_list left_out;          /* those of another plan or platform */
    size_t run;                  /* the last one's number in its file */
    size_t run_count;            /* of that file */
    bool prohibited;             /* the platform was shown to prohibit counting */
    const char *rerun;           /* the command for what damage swallowed, or NULL */
    const char *rerun_past_hang; /* the same, less the step in which the log stops, or NULL */

    /* What a reader should know, though it changes no status: */
    cause_list causes; /* of the failures, and of silent counters */
    text_list warnings;
    LIST(struct erratum_note) errata; /* that showed, or that a failure resembles */
    text_list stale_errata;           /* that apply, had their chance, and did not show */
};

typedef LIST(struct result_set) result_set_list;

static inline fact_list result_set_facts(const struct result_set *set)
{
    return set->cores.items[0].facts;
}

/* NULL if there is none. */
const struct core_profile *result_set_core(const struct result_set *set, uint32_t number);

/* Gives a set of one core the number of `other`'s as an alias, if that is a set of one core too. */
void result_set_alias(struct result_set *set, const struct result_set *other /* or NULL */);

/* Whether other shards hold the rest of its scope. */
bool result_set_is_a_part(const struct result_set *set);

/* Why there is no PMU, if none of the cores that ran has one. */
const char *result_set_no_pmu(const struct result_set *set);

/* Whether a result with that id belongs to `scope`, going by this set's cores and counters. */
bool result_set_covers(const struct result_set *set, struct scope scope, struct result_id id);

/* Whether `scope` asks for anything on that core. */
bool result_set_covers_core(const struct result_set *set, struct scope scope, uint32_t core);
