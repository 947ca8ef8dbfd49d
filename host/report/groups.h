/* Results gathered by their reason, so that a report need not list thousands. */
#pragma once

#include "host/results/set.h"

struct group {
    const char *reason;
    size_t count;
    text_list names; /* a property is named once, however many counters it was checked on */
};

typedef LIST(struct group) group_list;

/* Those with one verdict. */
group_list groups_by_reason(const struct result_set *set, enum verdict verdict);

/* Those of `results` that were not judged. One doubt is one group, whatever its kernels. */
group_list groups_of_unjudged(result_index results);

/* Each name once, the strongest verdicts first. */
text_list groups_names_of_passed_events(const struct result_set *set);

/* Some results by reason. Each name is a glob for --skip, which with `cores` names the core. */
group_list groups_of_results(result_index results, bool cores);

/* The known results, under each erratum's id and summary. */
group_list groups_by_erratum(const struct result_set *set);

/* The checks that passed, as one group; and their notes. */
group_list groups_of_passed_checks(const struct result_set *set);
group_list groups_of_notes(const struct result_set *set);

group_list groups_of_unfit_kernels(const struct result_set *set);
