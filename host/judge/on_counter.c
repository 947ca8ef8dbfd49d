/*
 * Judges an event on one counter. To pass, it needs a mover, which is a kernel that should move it
 * and does, and a decoy, which is a kernel in which it counts clearly less for its length. The
 * mover rules out a dead event, and the decoy one that is wired to the cycles or the instructions.
 * A kernel's pace is its cycles in one pass.
 */
#include "host/judge/on_counter.h"

#include <math.h>
#include <string.h>

#include "host/base/text.h"
#include "host/judge/bounds.h"
#include "host/judge/exposure.h"
#include "host/judge/follows.h"

#define MIRROR_KERNELS_MIN 3
#define MIRROR_SHARE       0.01

/* Whether `decoy`, stretched until it is as long as `mover`, would still count clearly less. */
static bool counts_less(const struct series *mover, double mover_length, const struct series *decoy,
                        double decoy_length)
{
    return mover_length > 0 && decoy_length > 0 &&
           CLEARLY * decoy->slope.high / decoy_length <= mover->slope.low / mover_length;
}

static bool is_decoy(const struct counter_evidence *evidence, const struct series *mover,
                     const struct series *decoy)
{
    const struct expectation *expectation = evidence->expectation;

    if (decoy->slope.high <= 0)
        return true;
    if (!expectation->resembles_instructions &&
        !counts_less(mover, series_instructions(evidence, mover), decoy,
                     series_instructions(evidence, decoy)))
        return false;
    if (expectation->resembles_cycles)
        return true;
    if (series_cycles(mover) > 0 && series_cycles(decoy) > 0)
        return counts_less(mover, series_cycles(mover), decoy, series_cycles(decoy));

    /* With no cycle counter, only the kernel that was written to be slow is known to be. */
    return strcmp(decoy->kernel->name, "decoy") == 0 &&
           counts_less(mover, series_instructions(evidence, mover), decoy,
                       series_instructions(evidence, decoy));
}

/*
 * Whether the event's range overlaps that of the kernel's cycles. A random kernel takes a different
 * time in each run, so an overlap is all that a copy of the cycles would show. One spike makes any
 * two ranges overlap, so the best estimates must be close too.
 */
static bool may_equal_its_pace(const struct series *series)
{
    struct slope pace = slope_of(series->pace);

    return series->slope.low <= pace.high && pace.low <= series->slope.high &&
           CLEARLY * series->slope.best > pace.best;
}

/*
 * Whether the event equals the instructions, or the cycles, in every kernel. An event that wrongly
 * adds one in each cycle exceeds the cycles in the kernels that provoke it, and is still taken for
 * a copy. An event that is expected to resemble the cycles is not, since only that excess tells it
 * from them.
 */
static bool mirrors(const struct counter_evidence *evidence, bool cycles)
{
    size_t kernels = 0;

    FOR_EACH (series, evidence->all_series) {
        double length = cycles ? series_cycles(series) : series_instructions(evidence, series);
        bool equal = fabs(series->slope.best - length) <= MIRROR_SHARE * length;
        bool on_top = series->provoked && series->slope.best > length &&
                      !evidence->expectation->resembles_cycles;

        if (length > 0 && !equal && !(cycles && (on_top || may_equal_its_pace(series))))
            return false;
        kernels += length > 0 && equal;
    }
    return kernels >= MIRROR_KERNELS_MIN;
}

/*
 * Whether all clauses are of that kind. Among upper limits, a lower limit that the table only
 * implies is ignored: it may be zero in every kernel, and could then never be shown to hold.
 */
static bool has_only(const struct expectation *expectation, enum clause_kind kind)
{
    FOR_EACH (clause, expectation->clauses)
        if (clause->kind != kind && !(clause->implied && kind == CLAUSE_AT_MOST))
            return false;
    return true;
}

/* Fails an event that only copies the instructions or the cycles. */
static void blame_mirror(const struct counter_evidence *evidence, struct counter_result *result)
{
    const struct expectation *expectation = evidence->expectation;
    bool instructions = mirrors(evidence, false);
    bool cycles = mirrors(evidence, true);

    /*
     * In an emulator the cycles may equal the instructions, so an event that may equal either is
     * excused.
     */
    if ((!instructions && !cycles) || (instructions && expectation->resembles_instructions) ||
        (cycles && (expectation->resembles_cycles || expectation->may_equal_cycles)))
        return;

    const struct series *decoy = evidence->all_series.items;
    FOR_EACH (series, evidence->all_series)
        if (strcmp(series->kernel->name, "decoy") == 0)
            decoy = series;
    note_break(evidence, decoy, (struct amount){true, 0, decoy->slope.best / CLEARLY}, result);
    result->verdict = VERDICT_FAIL;
    result->reason =
        text_format("counts %s in every kernel", instructions ? "the instructions" : "the cycles");
}

/*
 * Whether a clause names the instructions or the cycles, so that the event may rightly equal them.
 */
static bool names_a_length(const struct counter_evidence *evidence)
{
    FOR_EACH (clause, evidence->expectation->clauses)
        FOR_EACH (term, clause->expression.terms)
            if (term->kind == TERM_CYCLES || (term->kind == TERM_QUANTITY &&
                                              term->quantity == evidence->knowledge->instructions))
                return true;
    return false;
}

/*
 * "instructions" or "cycles" if the event equals that count, or else NULL. A healthy core may fetch
 * once for each instruction, say, but a miswired event would look the same.
 */
static const char *copied_length(const struct counter_evidence *evidence)
{
    if (names_a_length(evidence))
        return NULL;
    if (evidence->expectation->resembles_instructions && mirrors(evidence, false))
        return "instructions";
    return evidence->expectation->resembles_cycles && mirrors(evidence, true) ? "cycles" : NULL;
}

/* Passes the event only if a mover and a decoy rule out a dead or miswired counter. */
static void require_mover_and_decoy(const struct counter_evidence *evidence,
                                    struct counter_result *result)
{
    const struct expectation *expectation = evidence->expectation;
    bool only_limits = has_only(expectation, CLAUSE_AT_MOST);
    bool provoked = only_limits;
    bool moved = false;

    FOR_EACH (series, evidence->all_series) {
        provoked |= series->provoked;

        /* Steady RTL has no stray counts, so one count a pass is enough to call it moved. */
        bool moves = series_moves(series) || (evidence->steady && series->slope.low >= 1);

        if (!moves || !(series->provoked || only_limits))
            continue;
        moved = true;
        FOR_EACH (decoy, evidence->all_series) {
            if (is_decoy(evidence, series, decoy)) {
                result->verdict = VERDICT_PASS;
                return;
            }
        }
    }
    if (moved)
        result->reason = "no kernel tells it apart from a count of cycles or instructions";
    else if (expectation_strength(expectation) == STRENGTH_NONE)
        result->reason = "it stayed at zero, as it should; but so would a dead event";
    else if (provoked)
        result->reason = "no kernel moved it";
    else
        result->reason = "none of the kernels that cause it could run";
    result->unprovoked = !provoked && expectation_strength(expectation) != STRENGTH_NONE;
}

static bool is_silent(const struct counter_evidence *evidence)
{
    FOR_EACH (series, evidence->all_series)
        if (series_moves(series))
            return false;
    return true;
}

struct counter_result judge_on_counter(struct counter_evidence *evidence)
{
    struct counter_result result = {.verdict = VERDICT_UNCHECKED};
    const char *excuse = evidence->expectation->may_be_silent;
    const char *doubt = NULL;
    text_list held = {0};

    exposure_estimate(evidence);
    FOR_EACH (series, evidence->all_series)
        if (slope_may_have_wrapped(series->logged, evidence->width, 0))
            doubt = "the counter may have wrapped";
    FOR_EACH (clause, evidence->expectation->clauses) {
        struct clause_result of_clause = clause->kind == CLAUSE_FOLLOWS
                                             ? judge_follows(evidence, clause, &result)
                                             : judge_bounds(evidence, clause, &result);

        if (of_clause.summary && result.verdict != VERDICT_FAIL) {
            result.verdict = VERDICT_FAIL;
            result.reason = of_clause.summary;
            result.strength = clause_strength(clause);
        }
        doubt = doubt ? doubt : of_clause.doubt;
        if (!of_clause.applied || result.verdict == VERDICT_FAIL)
            continue;

        /* A lower limit that was zero in every kernel has shown nothing. */
        if (of_clause.provoked || clause->kind == CLAUSE_AT_MOST) {
            *LIST_ADD(held) = clause_text(clause);
            result.strength =
                of_clause.strength > result.strength ? of_clause.strength : result.strength;
        }
    }
    if (result.verdict == VERDICT_FAIL && excuse && is_silent(evidence))
        return (struct counter_result){
            .verdict = VERDICT_UNCHECKED,
            .reason = text_format("it did not respond, which may be healthy: %s", excuse)};
    if (result.verdict == VERDICT_FAIL)
        return result;

    result.reason = doubt;
    if (!doubt)
        require_mover_and_decoy(evidence, &result);

    /* An exact expectation has already failed any copy of the cycles or instructions. */
    if (result.verdict == VERDICT_UNCHECKED && !has_only(evidence->expectation, CLAUSE_COUNTS))
        blame_mirror(evidence, &result);
    if (result.verdict == VERDICT_PASS && !held.count) {
        result.verdict = VERDICT_UNCHECKED;
        result.reason = "the count that it should agree with was not measured";
    }

    const char *copied = result.verdict == VERDICT_PASS ? copied_length(evidence) : NULL;
    if (copied) {
        result.verdict = VERDICT_UNCHECKED;
        result.reason =
            text_format("it equals the %s in every kernel, which may be healthy", copied);
    }
    if (result.verdict == VERDICT_PASS)
        result.reason = text_join(held, "; ");
    if (result.verdict == VERDICT_UNCHECKED)
        result.strength = STRENGTH_NONE;
    return result;
}
