/* What every format says in the same words. */
#include "host/report/report.h"

#include <string.h>

#include "host/base/text.h"
#include "host/report/identity.h"
#include "host/report/page.h"
#include "host/results/promises.h"

#define RUNS_SHOWN 8

static void add_warnings(const struct result_set *set, const char *name, text_list *warnings)
{
    const char *prefix = name ? text_format("%s: ", name) : "";

    FOR_EACH (cause, set->causes)
        if (cause->is_warning)
            *LIST_ADD(*warnings) = text_format("%s%s", prefix, cause->text);
    FOR_EACH (text, set->warnings)
        *LIST_ADD(*warnings) = text_format("%s%s", prefix, *text);
}

struct document document_of(const struct result_set *set, const struct comparison *comparison,
                            const char *date, bool verbose)
{
    struct document document = {set, comparison, status_of(set, comparison),
                                .identity = identity_of(set, date), .verbose = verbose};

    add_warnings(set, set->name, &document.warnings);
    if (comparison) {
        add_warnings(comparison->before, comparison->before->name, &document.warnings);
        FOR_EACH (text, comparison->before->left_out)
            *LIST_ADD(document.warnings) =
                text_format("%s: %s, and is left out", comparison->before->name, *text);
    }
    return document;
}

const char *report_subject(const struct result_set *set)
{
    fact_list facts = result_set_facts(set);

    return facts_get(facts, "target") ?: facts_get(facts, "board") ?: facts_get(facts, "image") ?: "unknown image";
}

static const char *share_text(struct share share, const char *noun)
{
    return text_format("%zu of %s", share.tested, page_count(share.total, noun));
}

const char *report_tested(const struct coverage *coverage)
{
    return text_format("tested %s, %s, %s", share_text(coverage->events, "event"),
                       share_text(coverage->counters, "counter"),
                       share_text(coverage->cores, "core"));
}

const char *report_summary(const struct document *document)
{
    const struct status *status = &document->status;
    const size_t *counts = status->counts;

    return text_format(
        "%s: %zu pass, %zu fail, %zu known, %zu skip, %zu unchecked (evidence: %s); %s",
        status->outcome, counts[VERDICT_PASS], counts[VERDICT_FAIL], counts[VERDICT_KNOWN],
        counts[VERDICT_SKIP], counts[VERDICT_UNCHECKED], core_evidence(document->set->cores.items),
        report_tested(&status->coverage));
}

void report_print_summary(FILE *out, const char *prefix, enum exit_status code, const char *line)
{
    size_t length = strcspn(line, ":");
    enum tone tone = code == EXIT_PASSED                          ? TONE_GOOD
                     : code == EXIT_FAILED || code == EXIT_MISUSE ? TONE_BAD
                                                                  : TONE_DOUBTFUL;

    fputs(text_printable(prefix), out);
    page_marked(out, tone, text_copy(line, length), line + length);
}

text_list report_warnings_but_causes(const struct document *document)
{
    text_list others = {0};

    FOR_EACH (warning, document->warnings) {
        bool is_cause = false;

        FOR_EACH (cause, document->set->causes)
            is_cause |= strcmp(cause->text, *warning) == 0;
        if (!is_cause)
            *LIST_ADD(others) = *warning;
    }
    return others;
}

text_list report_damage(const struct result_set *set)
{
    text_list lines = {0};

    FOR_EACH (text, set->damage)
        *LIST_ADD(lines) = *text;
    if (set->rerun)
        *LIST_ADD(lines) = text_format("to run what is missing: %s", set->rerun);
    if (set->rerun_past_hang)
        *LIST_ADD(lines) = text_format("or, if the target hangs there, to go on past that step: %s",
                                       set->rerun_past_hang);
    return lines;
}

const char *report_choice_of_run(const struct result_set *set)
{
    if (set->merged.count)
        return text_format("These are the merged results of %zu runs, in which the worst verdict "
                           "stands: %s.%s",
                           set->merged.count, text_join_some(set->merged, RUNS_SHOWN),
                           set->run_count > 1 ? " `check --run` picks one." : "");
    if (set->run_count < 2)
        return NULL;
    return text_format(
        "The log holds %zu runs, and this is number %zu. `check --run` picks another.",
        set->run_count, set->run);
}

text_list report_facts(fact_list facts, bool all)
{
    static const char minor[] = " run pack selection not-modelled geometry evidence version family "
                                "driver other-cores known-cores plan resumed events rows raw "
                                "slow-memory ";
    text_list words = {0};

    FOR_EACH (fact, facts)
        if (all || !(strstr(minor, text_format(" %s ", fact->name)) ||
                     scope_value(fact->name, PROMISE_PREFIX)))
            *LIST_ADD(words) = text_format("%s %s", fact->name, text_trim(fact->value));
    return words;
}

text_list report_setup(const struct result_set *set)
{
    fact_list facts = {0};

    FOR_EACH (fact, set->cores.items->facts)
        if (!strstr(" target board image table label ", text_format(" %s ", fact->name)))
            *LIST_ADD(facts) = *fact;
    return report_facts(facts, false);
}

static const char *portrait(const struct core_profile *core, bool verbose)
{
    text_list words = report_facts(core->facts, verbose);

    FOR_EACH (counter, core->counters)
        *LIST_ADD(words) = text_format("%s %u", counter->name, counter->width);
    if (verbose)
        FOR_EACH (value, core->state)
            *LIST_ADD(words) = value->value;
    *LIST_ADD(words) = core->no_pmu ?: "";
    return text_join(words, "\n");
}

core_kind_list report_core_kinds(const struct result_set *set, bool verbose)
{
    core_kind_list kinds = {0};
    text_list portraits = {0};

    FOR_EACH (core, set->cores) {
        const char *own = portrait(core, verbose);
        size_t index = 0;

        if (core->not_started || !core->facts.count)
            continue;
        while (index < portraits.count && strcmp(portraits.items[index], own) != 0)
            index++;
        if (index < kinds.count) {
            kinds.items[index].title =
                text_format("%s, cpu%u", kinds.items[index].title, core->number);
            continue;
        }
        *LIST_ADD(portraits) = own;
        *LIST_ADD(kinds) = (struct core_kind){text_format("Platform%s", core_place(core)), core};
    }
    return kinds;
}
