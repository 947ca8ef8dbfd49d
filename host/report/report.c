/* What every format says in the same words. */
#include "host/report/report.h"

#include <string.h>

#include "host/base/text.h"

const char *report_evidence(const struct report *report)
{
    return facts_get(report->log->facts, "evidence") ?: "unknown";
}

const char *report_subject(const struct report *report)
{
    fact_list facts = report->log->facts;

    return facts_get(facts, "target") ?: facts_get(facts, "image") ?: "unknown image";
}

const char *report_summary(const struct report *report)
{
    const size_t *counts = report->counts;
    const struct log *log = report->log;

    return text_format(
        "%s: %zu pass, %zu fail, %zu known, %zu skip, %zu unchecked (evidence: %s)%s",
        report->outcome, counts[VERDICT_PASS], counts[VERDICT_FAIL], counts[VERDICT_KNOWN],
        counts[VERDICT_SKIP], counts[VERDICT_UNCHECKED], report_evidence(report),
        log->broken_last ? text_format(" in run %zu of %zu; THE LAST RUN IS INCOMPLETE", log->run,
                                       log->run_count)
                         : "");
}

const char *report_choice_of_run(const struct log *log)
{
    if (log->run_count < 2)
        return NULL;
    return text_format(
        "The log holds %zu runs, and this is number %zu. `check --run` picks another.",
        log->run_count, log->run);
}

text_list report_facts(const struct log *log, bool all)
{
    static const char minor[] =
        " run pack selection not-modelled geometry evidence version family driver ";
    text_list words = {0};

    FOR_EACH (fact, log->facts)
        if (all || !strstr(minor, text_format(" %s ", fact->name)))
            *LIST_ADD(words) = text_format("%s %s", fact->name, fact->value);
    return words;
}
