/* JUnit XML: a suite for each target, and a case for each result. */
#include <string.h>

#include "host/base/text.h"
#include "host/report/campaign.h"
#include "host/report/page.h"

static void print_attribute(FILE *out, const char *name, const char *value)
{
    fputc(' ', out);
    fputs(name, out);
    fputs("=\"", out);
    page_markup(out, value);
    fputc('"', out);
}

static void print_property(FILE *out, const char *name, const char *value)
{
    fputs("   <property", out);
    print_attribute(out, "name", name);
    print_attribute(out, "value", value);
    fputs("/>\n", out);
}

static void print_properties(FILE *out, const struct document *document)
{
    const struct result_set *set = document->set;

    fputs("  <properties>\n", out);
    print_property(out, "summary", report_summary(document));
    if (report_choice_of_run(set))
        print_property(out, "runs", report_choice_of_run(set));
    FOR_EACH (fact, document->identity)
        print_property(out, fact->name, fact->value);
    FOR_EACH (fact, set->cores.items->facts)
        if (!facts_get(document->identity, fact->name))
            print_property(out, fact->name, fact->value);
    fputs("  </properties>\n", out);
}

/* Readers group cases by class: "event", "log", or a property such as "pmu.width". */
static const char *class_of(const char *id)
{
    size_t length = strcspn(id, "/");

    if (strncmp(id, "pmu/", strlen("pmu/")) == 0)
        return text_format("pmu.%.*s", (int)strcspn(id + length + 1, "/"), id + length + 1);
    return text_copy(id, length);
}

static void print_case(FILE *out, const char *prefix, const struct test_case *test)
{
    static const char *const elements[CASE_COUNT] = {"system-out", "failure", "skipped", "error"};

    fputs("  <testcase", out);
    print_attribute(out, "classname", text_format("%s%s", prefix, class_of(test->name)));
    print_attribute(out, "name", test->name);
    fprintf(out, " time=\"0\"><%s", elements[test->outcome]);
    if (test->outcome != CASE_PASSED)
        print_attribute(out, "message", test->message);
    fputc('>', out);
    if (test->outcome == CASE_PASSED || test->outcome == CASE_FAILED)
        page_markup(out, test->message);
    FOR_EACH (line, test->details) {
        fputc('\n', out);
        page_markup(out, *line);
    }
    fprintf(out, "</%s></testcase>\n", elements[test->outcome]);
}

static const char *totals_of(case_list cases)
{
    size_t counts[CASE_COUNT] = {0};

    FOR_EACH (test, cases)
        counts[test->outcome]++;
    return text_format("tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\" time=\"0\"",
                       cases.count, counts[CASE_FAILED], counts[CASE_ERROR], counts[CASE_SKIPPED]);
}

static void print_head(FILE *out, case_list cases)
{
    fprintf(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"pmuvet\" %s>\n",
            totals_of(cases));
}

/* Readers tell cases apart by class and name alone, so among several a class names its target. */
static void print_suite(FILE *out, const struct target_report *target, case_list cases,
                        bool among_several)
{
    fputs(" <testsuite", out);
    print_attribute(out, "name", text_format("pmuvet %s", target->name));
    fprintf(out, " %s>\n", totals_of(cases));
    if (target->document)
        print_properties(out, target->document);
    FOR_EACH (test, cases) {
        struct memory_mark *mark = memory_mark();

        print_case(out, among_several ? text_format("%s.", target->name) : "", test);
        memory_rewind(mark);
    }
    fputs(" </testsuite>\n", out);
}

void report_junit(FILE *out, const struct document *document)
{
    case_list cases = cases_of(document);

    print_head(out, cases);
    print_suite(out, &(struct target_report){report_subject(document->set), document, NULL}, cases,
                false);
    fputs("</testsuites>\n", out);
}

void campaign_junit(FILE *out, const struct campaign *campaign)
{
    LIST(case_list) suites = {0};
    case_list all = {0};

    FOR_EACH (target, campaign->targets) {
        case_list cases = campaign_target_cases(target);

        *LIST_ADD(suites) = cases;
        FOR_EACH (test, cases)
            *LIST_ADD(all) = *test;
    }
    print_head(out, all);
    FOR_EACH (cases, suites)
        print_suite(out, &campaign->targets.items[cases - suites.items], *cases, true);
    fputs("</testsuites>\n", out);
}
