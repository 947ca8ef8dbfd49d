/* Reports. docs/reports.md describes them. */
#pragma once

#include <stdio.h>

#include "host/report/status.h"

/* All that a format shows. The formats of `pmuvet diff` show little but the comparison. */
struct document {
    const struct result_set *set;
    const struct comparison *comparison; /* with a baseline, or NULL */
    struct status status;
    text_list warnings; /* which do not change the exit status */
    fact_list identity; /* from identity_of() */
    bool verbose;
};

struct document document_of(const struct result_set *set, const struct comparison *comparison,
                            const char *date, bool verbose);

typedef void report_function(FILE *out, const struct document *document);

report_function report_text, report_json, report_ktap, report_junit, report_markdown, report_html,
    report_csv;
report_function diff_text, diff_json, diff_markdown;

/* For the HTML page: the JSON report with html_rows.c's rows in place of its results. */
report_function report_json_embedded;

/* The target or the board, or else the image. */
const char *report_subject(const struct result_set *set);

/* The outcome and the counts, in one line. */
const char *report_summary(const struct document *document);

/* Prints such a line after `prefix`, with its outcome in the colour of the exit status. */
void report_print_summary(FILE *out, const char *prefix, enum exit_status code, const char *line);

/* The end of that line: "tested 249 of 498 events, 9 of 9 counters, 4 of 4 cores". */
const char *report_tested(const struct coverage *coverage);

/* For a format that has already shown the causes. */
text_list report_warnings_but_causes(const struct document *document);

/* What is wrong with the log, and then the commands that run what it lacks. */
text_list report_damage(const struct result_set *set);

/* Which runs were judged, or NULL if there was only one. */
const char *report_choice_of_run(const struct result_set *set);

/* The facts that tell one platform from another, each as "NAME VALUE". */
text_list report_facts(fact_list facts, bool all);

/* Those of the first core, without the ones that identity_of() gives. */
text_list report_setup(const struct result_set *set);

/* Cores of which a report would say the same. */
struct core_kind {
    const char *title; /* "Platform", and on several cores their names */
    const struct core_profile *core;
};

typedef LIST(struct core_kind) core_kind_list;

core_kind_list report_core_kinds(const struct result_set *set, bool verbose);
