/* Mistakes that event tables reveal with no CPU at hand. docs/lint.md lists the kinds. */
#pragma once

#include "host/tables/tables.h"

enum lint_severity {
    LINT_ERROR,   /* the table cannot be used, or does not say what its author meant */
    LINT_WARNING, /* probably a mistake */
    LINT_NOTE,
    LINT_DETAIL, /* looks deliberate, and is only counted unless asked for */
    LINT_SEVERITY_COUNT
};

struct lint_finding {
    enum lint_severity severity;
    const char *kind;
    const char *table;
    const char *file;
    size_t line; /* or 0 */
    const char *message;
};

struct lint_report {
    LIST(struct lint_finding) findings;
    size_t tables;
    size_t events; /* of cores */
};

/* Adds to `report`. `kernels` are an image's signatures, which may name more quantities. */
bool lint_tables(const struct table_request *request, text_list kernels, struct lint_report *report,
                 struct error *error);
