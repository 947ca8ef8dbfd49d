/* What every format says in the same words. */
#include "host/report/report.h"

#include <string.h>

#include "host/base/text.h"
#include "host/log/cores.h"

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
        counts[VERDICT_SKIP], counts[VERDICT_UNCHECKED], log_evidence(report->log),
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
        " run pack selection not-modelled geometry evidence version family driver other-cores ";
    text_list words = {0};

    FOR_EACH (fact, log->facts)
        if (all || !strstr(minor, text_format(" %s ", fact->name)))
            *LIST_ADD(words) = text_format("%s %s", fact->name, fact->value);
    return words;
}

static const char *portrait(const struct log *log, bool verbose)
{
    text_list words = report_facts(log, verbose);

    FOR_EACH (counter, log->counters)
        *LIST_ADD(words) = text_format("%s %u", counter->name, counter->width);
    if (verbose)
        FOR_EACH (value, log->state)
            *LIST_ADD(words) = value->value;
    *LIST_ADD(words) = log->no_pmu ?: "";
    return text_join(words, "\n");
}

core_kind_list report_core_kinds(const struct log *log, bool verbose)
{
    core_kind_list kinds = {0};
    text_list portraits = {0};

    FOR_EACH_CORE (core, log) {
        const char *own = portrait(core, verbose);
        size_t index = 0;

        if (core->no_core || !core->facts.count)
            continue;
        while (index < portraits.count && strcmp(portraits.items[index], own) != 0)
            index++;
        if (index < kinds.count) {
            kinds.items[index].title =
                text_format("%s, cpu%u", kinds.items[index].title, core->core);
            continue;
        }
        *LIST_ADD(portraits) = own;
        *LIST_ADD(kinds) = (struct core_kind){text_format("Platform%s", log_on_core(core)), core};
    }
    return kinds;
}
