/* A report as test cases, for KTAP and JUnit. Some case fails if and only if the command does. */
#pragma once

#include "host/report/report.h"

enum case_outcome {
    CASE_PASSED,
    CASE_FAILED,
    CASE_SKIPPED,
    CASE_ERROR, /* of the log or the run, not of the PMU */
    CASE_COUNT
};

struct test_case {
    const char *name;
    enum case_outcome outcome;
    const char *message;
    text_list details;
};

typedef LIST(struct test_case) case_list;

case_list cases_of(const struct document *document);
