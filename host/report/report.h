/* Reports. docs/reports.md describes them. */
#pragma once

#include <stdio.h>

#include "host/diff/comparison.h"

#define REPORT_FORMAT 1

/* The judge's report, and what only the command knows. `pmuvet diff` has a comparison alone. */
struct document {
    const struct report *report;
    const struct comparison *comparison; /* with a baseline, or NULL */
    text_list warnings;                  /* which do not change the exit status */
    const char *rerun;                   /* the command for what damage swallowed, or NULL */
    bool verbose;
};

typedef void report_function(FILE *out, const struct document *document);

report_function report_text, report_json, report_ktap, report_junit, report_markdown, report_html;
report_function diff_text, diff_json, diff_markdown;

/* The JSON report without spaces, and with no < that could end an HTML element. */
report_function report_json_embedded;

/* The target, or else the image. */
const char *report_subject(const struct report *report);

/* The outcome and the counts, in one line. */
const char *report_summary(const struct report *report);

/* Which run was judged, or NULL if the log holds only one. */
const char *report_choice_of_run(const struct log *log);

/* The facts that tell one platform from another, each as "NAME VALUE". */
text_list report_facts(const struct log *log, bool all);

/* Cores of which a report would say the same. */
struct core_kind {
    const char *title; /* "Platform", and on several cores their names */
    const struct log *log;
};

typedef LIST(struct core_kind) core_kind_list;

core_kind_list report_core_kinds(const struct log *log, bool verbose);
