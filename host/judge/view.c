/* Joins the clauses' rulings, and applies the rules that every pass must meet. */
#include "host/judge/view.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "host/base/text.h"

#define CLEARLY 2

/* Less than this, in a pass and over the whole span, could be strays. */
#define MOVES_PER_PASS (1.0 / 32)
#define MOVES_IN_ALL   4

#define MIRROR_KERNELS_MIN 3
#define MIRROR_SHARE       0.01

bool reading_moves(const struct reading *reading)
{
    return reading->slope.low >= MOVES_PER_PASS &&
           reading->slope.low * reading->slope.span >= MOVES_IN_ALL;
}

double reading_instructions(const struct view *view, const struct reading *reading)
{
    struct amount amount = signature_amount(reading->kernel, view->knowledge->instructions);

    return amount.known && isfinite(amount.high) ? (amount.low + amount.high) / 2 : 0;
}

double reading_cycles(const struct reading *reading)
{
    return reading->pace ? fmax(slope_of(reading->pace).best, 0) : 0;
}

void view_note_break(const struct view *view, const struct reading *reading, struct amount expected,
                     struct finding *finding)
{
    double seen = reading->slope.best;
    const char *measured = text_format("%.6g", seen);
    double excess = seen > expected.high ? seen - expected.high : fmin(seen - expected.low, 0);

    /* The ends agree with the expectation, so show what lies between them. */
    if (excess == 0) {
        text_list counts = {0};

        FOR_EACH (sample, reading->series->samples)
            *LIST_ADD(counts) =
                text_format("%llu in %u", (unsigned long long)sample->least, sample->passes);
        measured = text_format("uneven (%s passes)", text_join(counts, ", "));
    }
    *LIST_ADD(finding->broken) = (struct observation){.what = reading->kernel->name,
                                                      .counters = view->counter,
                                                      .expected = amount_text(expected),
                                                      .measured = measured,
                                                      .seen = seen,
                                                      .excess = excess};
}

/* Whether `decoy`, stretched until it is as long as `mover`, would still count clearly less. */
static bool counts_less(const struct reading *mover, double mover_length,
                        const struct reading *decoy, double decoy_length)
{
    return mover_length > 0 && decoy_length > 0 &&
           CLEARLY * decoy->slope.high / decoy_length <= mover->slope.low / mover_length;
}

static bool is_decoy(const struct view *view, const struct reading *mover,
                     const struct reading *decoy)
{
    const struct expectation *expectation = view->expectation;

    if (decoy->slope.high <= 0)
        return true;
    if (!expectation->resembles_instructions &&
        !counts_less(mover, reading_instructions(view, mover), decoy,
                     reading_instructions(view, decoy)))
        return false;
    if (expectation->resembles_cycles)
        return true;
    if (reading_cycles(mover) > 0 && reading_cycles(decoy) > 0)
        return counts_less(mover, reading_cycles(mover), decoy, reading_cycles(decoy));

    /* With no cycle counter, only the kernel that was written to be slow is known to be. */
    return strcmp(decoy->kernel->name, "decoy") == 0 &&
           counts_less(mover, reading_instructions(view, mover), decoy,
                       reading_instructions(view, decoy));
}

/*
 * A random kernel takes other cycles each time, so it can neither show a copy nor rule one out. But
 * one spike makes any two ranges overlap, so the minima must be alike as well.
 */
static bool may_equal_its_pace(const struct reading *reading)
{
    struct slope pace = slope_of(reading->pace);

    return reading->slope.low <= pace.high && pace.low <= reading->slope.high &&
           CLEARLY * reading->slope.best > pace.best;
}

/*
 * Whether the event equals the instructions, or the cycles, in every kernel. One that is high by
 * one a cycle also has its own counts on top, where it is provoked.
 */
static bool mirrors(const struct view *view, bool cycles)
{
    size_t kernels = 0;

    FOR_EACH (reading, view->readings) {
        double length = cycles ? reading_cycles(reading) : reading_instructions(view, reading);
        bool equal = fabs(reading->slope.best - length) <= MIRROR_SHARE * length;
        bool on_top = reading->provoked && reading->slope.best > length;

        if (length > 0 && !equal && !(cycles && (on_top || may_equal_its_pace(reading))))
            return false;
        kernels += length > 0 && equal;
    }
    return kernels >= MIRROR_KERNELS_MIN;
}

static bool has_only(const struct expectation *expectation, enum clause_kind kind)
{
    FOR_EACH (clause, expectation->clauses)
        if (clause->kind != kind)
            return false;
    return true;
}

/* An event that merely copies one of the two has failed. */
static void blame_mirror(const struct view *view, struct finding *finding)
{
    const struct expectation *expectation = view->expectation;
    bool instructions = mirrors(view, false);
    bool cycles = mirrors(view, true);

    /* Where the two are equal, as in an emulator, an excuse for either serves for both. */
    if ((!instructions && !cycles) || (instructions && expectation->resembles_instructions) ||
        (cycles && expectation->resembles_cycles))
        return;

    const struct reading *decoy = view->readings.items;
    FOR_EACH (reading, view->readings)
        if (strcmp(reading->kernel->name, "decoy") == 0)
            decoy = reading;
    view_note_break(view, decoy, (struct amount){true, 0, decoy->slope.best / CLEARLY}, finding);
    finding->verdict = VERDICT_FAIL;
    finding->reason =
        text_format("counts %s in every kernel", instructions ? "the instructions" : "the cycles");
}

/* Whether a clause ties the event to the instructions or the cycles: then it counts their like. */
static bool names_a_length(const struct view *view)
{
    FOR_EACH (clause, view->expectation->clauses)
        FOR_EACH (term, clause->expression.terms)
            if (term->kind == TERM_CYCLES ||
                (term->kind == TERM_QUANTITY && term->quantity == view->knowledge->instructions))
                return true;
    return false;
}

/* A core may fetch once for each instruction, say, but so would an event that is miswired. */
static bool may_be_a_copy(const struct view *view)
{
    return view->expectation->resembles_instructions && !names_a_length(view) &&
           mirrors(view, false);
}

/* A dead counter passes nothing, and neither does one that is wired to cycles or instructions. */
static void require_mover_and_decoy(const struct view *view, struct finding *finding)
{
    const struct expectation *expectation = view->expectation;
    bool only_limits = has_only(expectation, CLAUSE_AT_MOST);
    bool provoked = only_limits;
    bool moved = false;

    FOR_EACH (reading, view->readings) {
        provoked |= reading->provoked;
        if (!reading_moves(reading) || !(reading->provoked || only_limits))
            continue;
        moved = true;
        FOR_EACH (decoy, view->readings) {
            if (is_decoy(view, reading, decoy)) {
                finding->verdict = VERDICT_PASS;
                return;
            }
        }
    }
    if (moved)
        finding->reason = "no decoy tells it from a count of cycles or instructions";
    else if (expectation_strength(expectation) == STRENGTH_NONE)
        finding->reason = "it stayed at zero, as it should; but so would a dead event";
    else if (provoked)
        finding->reason = "no kernel moved it";
    else
        finding->reason = "no kernel that could run provokes it";
    finding->unprovoked = !provoked && expectation_strength(expectation) != STRENGTH_NONE;
}

static int compare_rates(const void *one, const void *other)
{
    return (*(const double *)one > *(const double *)other) -
           (*(const double *)one < *(const double *)other);
}

/*
 * Frequent handlers strike every run of a slow kernel about equally, so its spread hides what they
 * add. The spread of the median kernel shows their rate, and a rare spike does not raise that.
 */
static void allow_for_handlers(struct view *view)
{
    LIST(double) rates = {0};

    FOR_EACH (reading, view->readings)
        if (reading_cycles(reading) > 0)
            *LIST_ADD(rates) = slope_spread_in_a_cycle(reading->series, reading_cycles(reading));
    if (!rates.count)
        return;
    qsort(rates.items, rates.count, sizeof(double), compare_rates);
    FOR_EACH (reading, view->readings)
        reading->handled = CLEARLY * rates.items[rates.count / 2] * reading_cycles(reading);
}

struct finding view_judge(struct view *view)
{
    struct finding finding = {.verdict = VERDICT_UNCHECKED};
    const char *doubt = NULL;
    text_list held = {0};

    allow_for_handlers(view);
    FOR_EACH (reading, view->readings)
        if (slope_may_have_wrapped(reading->series, view->width, 0))
            doubt = "the counter may have wrapped";
    FOR_EACH (clause, view->expectation->clauses) {
        struct ruling ruling = clause->kind == CLAUSE_FOLLOWS
                                   ? view_follow(view, clause, &finding)
                                   : view_compare(view, clause, &finding);

        if (ruling.summary && finding.verdict != VERDICT_FAIL) {
            finding.verdict = VERDICT_FAIL;
            finding.reason = ruling.summary;
            finding.strength = clause_strength(clause);
        }
        doubt = doubt ? doubt : ruling.doubt;
        if (!ruling.applied || finding.verdict == VERDICT_FAIL)
            continue;

        /* A lower limit that was zero in every kernel has shown nothing. */
        if (ruling.provoked || clause->kind == CLAUSE_AT_MOST) {
            *LIST_ADD(held) = clause_text(clause);
            finding.strength =
                ruling.strength > finding.strength ? ruling.strength : finding.strength;
        }
    }
    if (finding.verdict == VERDICT_FAIL)
        return finding;

    finding.reason = doubt;
    if (!doubt)
        require_mover_and_decoy(view, &finding);

    /* Counts leaves no room for a copy that it does not ask for. */
    if (finding.verdict == VERDICT_UNCHECKED && !has_only(view->expectation, CLAUSE_COUNTS))
        blame_mirror(view, &finding);
    if (finding.verdict == VERDICT_PASS && !held.count) {
        finding.verdict = VERDICT_UNCHECKED;
        finding.reason = "what it should agree with was not measured";
    }
    if (finding.verdict == VERDICT_PASS && may_be_a_copy(view)) {
        finding.verdict = VERDICT_UNCHECKED;
        finding.reason = "it equals the instructions in every kernel, which may be healthy";
    }
    if (finding.verdict == VERDICT_PASS)
        finding.reason = text_join(held, "; ");
    if (finding.verdict == VERDICT_UNCHECKED)
        finding.strength = STRENGTH_NONE;
    return finding;
}
