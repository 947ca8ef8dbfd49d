/* CSV: a row for each result. Each row names its run, so that several files can be joined. */
#include "host/base/csv_writer.h"
#include "host/base/text.h"
#include "host/report/campaign.h"
#include "host/report/changes.h"

enum column {
    COLUMN_ID,
    COLUMN_VERDICT,
    COLUMN_STRENGTH,
    COLUMN_NAME,
    COLUMN_COUNTER,
    COLUMN_CORE,
    COLUMN_REASON,
    COLUMN_WHAT,
    COLUMN_EXPECTED,
    COLUMN_MEASURED,
    COLUMN_CAUSE,
    COLUMN_ERRATA,
    COLUMN_CHANGE,
    COLUMN_REPEAT,
    COLUMN_OUTCOME,
    COLUMN_BOARD,
    COLUMN_IMAGE,
    COLUMN_TABLE,
    COLUMN_DATE,
    COLUMN_LABEL,
    COLUMN_COUNT
};

static const char *headings[COLUMN_COUNT] = {"id",    "verdict", "strength", "name",     "counter",
                                             "core",  "reason",  "what",     "expected", "measured",
                                             "cause", "errata",  "change",   "repeat",   "outcome",
                                             "board", "image",   "table",    "date",     "label"};

struct row {
    const char *cells[COLUMN_COUNT]; /* NULL is an empty cell */
};

static void print_row(FILE *out, struct row row)
{
    for (enum column column = 0; column < COLUMN_COUNT; column++) {
        bool numeric =
            column == COLUMN_CORE || column == COLUMN_EXPECTED || column == COLUMN_MEASURED;

        row.cells[column] = (numeric ? csv_value : csv_text)(row.cells[column]);
    }
    csv_print_row(out, (text_list){row.cells, COLUMN_COUNT});
}

static struct row row_of_run(fact_list identity, const char *outcome)
{
    struct row row = {.cells[COLUMN_OUTCOME] = outcome};

    for (enum column column = COLUMN_BOARD; column < COLUMN_COUNT; column++)
        row.cells[column] = facts_get(identity, headings[column]);
    return row;
}

/* The first that failed, or else the last. */
static const struct observation *chief_observation(const struct result *result)
{
    const struct observation *chief = NULL;

    FOR_EACH (observation, result->observations)
        if (!chief || chief->held)
            chief = observation;
    return chief;
}

static struct row with_result(struct row row, const struct result *result)
{
    const struct observation *observation = chief_observation(result);

    row.cells[COLUMN_ID] = result->name;
    row.cells[COLUMN_VERDICT] = verdict_name(result->verdict);
    row.cells[COLUMN_STRENGTH] = result->strength ? strength_name(result->strength) : NULL;
    row.cells[COLUMN_NAME] = result->id.name;
    row.cells[COLUMN_COUNTER] = result->id.counter;
    row.cells[COLUMN_CORE] = text_format("%u", result->id.core);
    row.cells[COLUMN_REASON] = result->reason;
    row.cells[COLUMN_ERRATA] = text_join(result->errata, " ");
    row.cells[COLUMN_REPEAT] = result->repeat;
    if (observation) {
        row.cells[COLUMN_WHAT] = observation->what;
        row.cells[COLUMN_EXPECTED] = observation->expected;
        row.cells[COLUMN_MEASURED] = observation->measured;
    }
    return row;
}

/* What is wrong with the run has rows too, with the ids that KTAP and JUnit give it. */
static void print_troubles(FILE *out, struct row row, const char *id, const char *verdict,
                           text_list texts)
{
    row.cells[COLUMN_ID] = id;
    row.cells[COLUMN_VERDICT] = verdict;
    FOR_EACH (text, texts) {
        row.cells[COLUMN_REASON] = *text;
        print_row(out, row);
    }
}

/* A result that only the baseline has gets a row if its absence is a change. */
static void print_results(FILE *out, const struct document *document, struct row run)
{
    result_list results = document->set->results;
    const struct probable_cause **causes = causes_by_result(document->set->causes, results);
    const char **changes = memory_allocate((results.count + 1) * sizeof(*changes));

    if (document->comparison) {
        FOR_EACH (change, document->comparison->changes) {
            struct row gone = run;

            gone.cells[COLUMN_CHANGE] = change_kind_name(change->kind);
            if (change->after)
                changes[change->after - results.items] = change_kind_name(change->kind);
            else
                print_troubles(out, gone, change->id, "absent",
                               (text_list){&(const char *){change->detail}, 1});
        }
    }
    FOR_EACH (result, results) {
        const struct probable_cause *cause = causes[result - results.items];
        struct memory_mark *mark = memory_mark();

        run.cells[COLUMN_CAUSE] = cause ? cause->text : NULL;
        run.cells[COLUMN_CHANGE] = changes[result - results.items];
        print_row(out, with_result(run, result));
        memory_rewind(mark);
    }
}

static void print_rows(FILE *out, const struct document *document)
{
    struct row run = row_of_run(document->identity, document->status.outcome);
    text_list missed = document->status.missed;
    const char *why = result_set_no_pmu(document->set) ?: document->status.outcome;

    if (!missed.count && document->status.code == EXIT_NOT_TESTED)
        missed = (text_list){&why, 1};
    print_results(out, document, run);
    print_troubles(out, run, "log/whole", "error", report_damage(document->set));
    print_troubles(out, run, "log/judged", "error", missed);
    print_troubles(out, run, "log/warning", "warning", document->warnings);
}

void report_csv(FILE *out, const struct document *document)
{
    csv_print_row(out, (text_list){headings, COLUMN_COUNT});
    print_rows(out, document);
}

void campaign_csv(FILE *out, const struct campaign *campaign)
{
    csv_print_row(out, (text_list){headings, COLUMN_COUNT});
    FOR_EACH (target, campaign->targets) {
        struct row run = row_of_run(campaign->identity, "NOT RUN");

        run.cells[COLUMN_BOARD] = target->name;
        if (target->document)
            print_rows(out, target->document);
        else
            print_troubles(out, run, "log/run", "error",
                           (text_list){&(const char *){target->error}, 1});
    }
}
