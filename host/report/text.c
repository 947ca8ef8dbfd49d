/* The text report: what failed, then all else in groups, then one line of summary. */
#include <string.h>
#include <sys/param.h>

#include "host/base/text.h"
#include "host/report/changes.h"
#include "host/report/failures.h"
#include "host/report/groups.h"
#include "host/report/page.h"
#include "wire/glob.h"

#define NAMES_SHOWN 6

static void print_groups(FILE *out, const char *title, group_list groups)
{
    if (!groups.count)
        return;
    page_line(out, "%s", title);
    FOR_EACH (group, groups) {
        page_line(out, "  %4zu  %s", group->count, group->reason);
        page_words(out, 8, group->names, NAMES_SHOWN);
    }
    fputc('\n', out);
}

static void print_stale(FILE *out, const struct report *report)
{
    text_list stale = groups_stale_errata(report);

    if (!stale.count)
        return;
    page_line(out, "Errata that apply but no longer show");
    page_words(out, 4, stale, SIZE_MAX);
    fputc('\n', out);
}

/* An event's name alone serves while all results are of one core. */
static const char *event_label(const struct result *result, bool one_core)
{
    return one_core ? result->event : text_format("%s/cpu%u", result->event, result->core);
}

static void print_passed_events(FILE *out, const struct report *report)
{
    bool one_core = true;
    int width = 0;

    FOR_EACH (result, report->results)
        one_core &= result->core == report->results.items->core;
    FOR_EACH (result, report->results)
        if (result->event && result->verdict == VERDICT_PASS)
            width = MAX(width, (int)strlen(event_label(result, one_core)));
    if (!width)
        return;
    page_line(out, "Events that passed");
    for (enum strength strength = STRENGTH_EXACT; strength > STRENGTH_NONE; strength--) {
        FOR_EACH (result, report->results) {
            if (!result->event || result->verdict != VERDICT_PASS || result->strength != strength)
                continue;
            page_line(out, "  %-8s  %-*s  %s", strength_name(strength), width,
                      event_label(result, one_core), result->reason);
            page_words(out, width + 14, result->choices, SIZE_MAX);
        }
    }
    fputc('\n', out);
}

static void print_passed_checks(FILE *out, const struct report *report)
{
    group_list passed = groups_of_passed_checks(report);
    group_list notes = groups_of_notes(report);

    if (!passed.count)
        return;
    page_line(out, "Mechanics that passed: %s of %zu propert%s",
              page_count(passed.items->count, "result"), passed.items->names.count,
              passed.items->names.count == 1 ? "y" : "ies");
    FOR_EACH (note, notes)
        page_line(out, "  %4zu  %s", note->count, note->reason);
    fputc('\n', out);
}

static void print_every_result(FILE *out, const struct report *report)
{
    FOR_EACH (result, report->results) {
        page_line(out, "%-9s %s  %s", verdict_name(result->verdict), result->id, result->reason);
        FOR_EACH (measurement, result->measurements)
            page_line(out, "            %-28s %10.6g a pass on %s%s%s", measurement->kernel,
                      measurement->per_pass, text_join(measurement->counters, ", "),
                      measurement->expected.known ? "; expected " : "",
                      measurement->expected.known ? amount_text(measurement->expected) : "");
    }
    if (report->results.count)
        fputc('\n', out);
}

static void print_platform(FILE *out, const struct core_kind *kind, bool verbose)
{
    const struct log *log = kind->log;
    text_list counters = {0};

    FOR_EACH (counter, log->counters) {
        size_t first = (size_t)(counter - log->counters.items);
        bool ends = first + 1 == log->counters.count || counter[1].width != counter->width;

        *LIST_ADD(counters) =
            ends ? text_format("%s (%u bits)", counter->name, counter->width) : counter->name;
    }
    page_line(out, "%s", kind->title);
    page_words(out, 4, report_facts(log, verbose), SIZE_MAX);
    page_words(out, 4, counters, SIZE_MAX);
    if (verbose)
        page_words(out, 4, report_facts(&(struct log){.facts = log->state}, true), SIZE_MAX);
    if (log->no_pmu)
        page_line(out, "    There is no PMU: %s.", log->no_pmu);
    if (glob_matches("common", facts_get(log->facts, "table") ?: ""))
        page_line(out, "    The events are the architecture's, not those of this CPU's own table.");
    fputc('\n', out);
}

static void print_damage(FILE *out, const struct document *document)
{
    if (!document->report->damage.count)
        return;
    page_line(out, "INCOMPLETE: this is about the log or the run, and says nothing of the PMU");
    FOR_EACH (text, document->report->damage)
        page_line(out, "    %s", *text);
    if (document->rerun)
        page_line(out, "    to run what is missing: %s", document->rerun);
    fputc('\n', out);
}

static void print_ending(FILE *out, const struct document *document)
{
    const char *choice = report_choice_of_run(document->report->log);

    if (document->comparison) {
        changes_print(out, document->comparison, document->verbose);
        page_line(out, "Against the baseline, %s", changes_summary(document->comparison));
    }
    if (choice)
        page_line(out, "%s", choice);
    FOR_EACH (warning, document->warnings)
        page_line(out, "WARNING: %s", *warning);
    page_line(out, "%s", report_summary(document->report));
}

void report_text(FILE *out, const struct document *document)
{
    const struct report *report = document->report;
    bool verbose = document->verbose;
    core_kind_list kinds = report_core_kinds(report->log, verbose);

    failures_print(out, report, verbose);
    print_damage(out, document);
    FOR_EACH (kind, kinds)
        print_platform(out, kind, verbose);
    if (verbose) {
        print_every_result(out, report);
    } else {
        print_passed_events(out, report);
        print_passed_checks(out, report);
    }
    print_groups(out, "Known deviations, which --strict makes failures", groups_by_erratum(report));
    print_stale(out, report);
    if (!verbose) {
        print_groups(out, "Unchecked", groups_by_reason(report, VERDICT_UNCHECKED));
        print_groups(out, "Skipped", groups_by_reason(report, VERDICT_SKIP));
    }
    print_groups(out, "Kernels left out", groups_of_unfit_kernels(report->log));
    print_ending(out, document);
}
