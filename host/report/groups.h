/* Results gathered by their reason, so that a report need not list thousands. */
#pragma once

#include "host/judge/results.h"

struct group {
    const char *reason;
    size_t count;
    text_list names; /* a property is named once, however many counters it was checked on */
};

typedef LIST(struct group) group_list;

/* Those with one verdict. */
group_list groups_by_reason(const struct report *report, enum verdict verdict);

/* The known results, under each erratum's id and summary. */
group_list groups_by_erratum(const struct report *report);

/* The checks that passed, as one group; and their notes. */
group_list groups_of_passed_checks(const struct report *report);
group_list groups_of_notes(const struct report *report);

group_list groups_of_unfit_kernels(const struct log *log);
text_list groups_stale_errata(const struct report *report);
