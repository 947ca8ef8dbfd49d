#include "host/judge/bounds.h"

#include <math.h>

#include "host/base/text.h"
#include "host/judge/steadiness.h"
#include "host/results/result.h"

/* A bound allows for stray counts at a measurement's edges: so many a pass, and so many in all. */
#define STRAY_IN_A_PASS (1.0 / 16)
#define STRAY_IN_ALL    4

/* A count within the factor `near` of its limit passes, and one beyond the factor `far` fails. */
struct tolerance {
    double near;
    double far;
};

static const struct tolerance bound_tolerance = {1.0625, 1.125};

/* A measured term comes from another run of the kernel, so it is trusted less. */
static const struct tolerance relation_tolerance = {1.125, 1.5};

/* Extra room for a count of misses. Times a relation's far factor, it allows more than double. */
#define MISSES_LEEWAY 1.5

struct comparison {
    const struct counter_evidence *evidence;
    const struct series *series;
    bool widely; /* a measured term stands as its interval, and not as its best estimate */
    const char *
        *doubt; /* set to the name of an event that was used, if it did not pass by itself */
};

static const struct partner *partner_of(const struct comparison *comparison, uint64_t code)
{
    FOR_EACH (partner, comparison->evidence->partners)
        if (partner->event->code == code)
            return partner;
    return NULL;
}

/* Whether the other event counts misses and varies. A prefetcher can double such a count. */
static bool may_differ_between_runs(const struct partner *partner)
{
    FOR_EACH (logged, partner->event->series)
        if (partner->nominal && interval_spread(logged) > 1)
            return true;
    return false;
}

static const struct log_series *partner_series(const struct comparison *comparison, uint64_t code)
{
    const struct partner *partner = partner_of(comparison, code);
    const struct log_series *found = NULL;

    if (!partner)
        return NULL;
    FOR_EACH (logged, partner->event->series)
        if (logged->kernel == comparison->series->logged->kernel &&
            (!found ||
             __builtin_popcountll(logged->counters) > __builtin_popcountll(found->counters)))
            found = logged;
    if (!partner->sound)
        *comparison->doubt = partner->event->name;
    return found;
}

static struct amount measured_amount(const void *context, const struct term *term)
{
    const struct comparison *comparison = context;
    const struct log_series *logged = term->kind == TERM_CYCLES
                                          ? comparison->series->pace
                                          : partner_series(comparison, term->code);

    if (!logged || (term->kind == TERM_CYCLES && slope_of(logged).best <= 0))
        return (struct amount){0};

    struct interval interval =
        interval_of(logged, (struct exposure){.timed = comparison->series->exposure.timed});
    double best = fmax(interval.best, 0);
    if (!comparison->widely)
        return (struct amount){true, best, best};

    double leeway =
        term->kind == TERM_EVENT && may_differ_between_runs(partner_of(comparison, term->code))
            ? MISSES_LEEWAY
            : 1;
    return (struct amount){true, fmin(fmax(interval.low, 0), best / leeway),
                           fmax(interval.high, best * leeway)};
}

static struct amount wanted_by(const struct clause *clause, uint32_t choices,
                               const struct comparison *comparison)
{
    struct amount wanted =
        expression_value(&clause->expression, comparison->series->kernel, choices,
                         &(struct measured){measured_amount, comparison});

    if (wanted.known && clause_is_lower_limit(clause))
        wanted.high = INFINITY;
    if (wanted.known && clause->kind == CLAUSE_AT_MOST)
        wanted.low = -INFINITY;
    return wanted;
}

/* If some count is wanted, a count of zero never passes, and it fails a bound. */
static struct limits limits_of(const struct series *series, struct amount wanted,
                               struct amount widely, bool relation)
{
    struct tolerance tolerance = relation ? relation_tolerance : bound_tolerance;
    double stray = STRAY_IN_A_PASS + STRAY_IN_ALL / series->slope.span;
    struct limits limits = {
        .near = {true, fmax(wanted.low / tolerance.near - stray, wanted.low / CLEARLY),
                 fmax(wanted.high, 0) * tolerance.near + stray},
        .far = {true,
                fmax(widely.low / tolerance.far - 2 * stray,
                     relation ? 0 : widely.low / CLEARLY / CLEARLY),
                fmax(widely.high, 0) * tolerance.far + 2 * stray}};

    /* Start-up costs can make a slope negative, so a lower limit of zero or less is dropped. */
    limits.near.low = limits.near.low > 0 ? limits.near.low : -INFINITY;
    limits.far.low = limits.far.low > 0 ? limits.far.low : -INFINITY;
    return limits;
}

/* The counts by which the ends of a steady series may be off, for each pass between them. */
static double wavering(const struct log_series *series)
{
    return series ? (interval_spread(series) + slope_bend(series)) / slope_of(series).span : 0;
}

static struct limits exact_limits(const struct series *series, struct amount wanted,
                                  struct amount widely, bool relation)
{
    double stray = wavering(series->logged) + wavering(relation ? series->pace : NULL);

    return (struct limits){{true, wanted.low - stray, fmax(wanted.high, 0) + stray},
                           {true, widely.low - stray, fmax(widely.high, 0) + stray}};
}

/*
 * Limits are exact only on steady RTL, and not even there for misses and hazards, which a kernel
 * can only try to cause, or for another event, which may have found other data in the caches.
 */
static bool needs_tolerance(const struct counter_evidence *evidence, const struct clause *clause)
{
    return !evidence->steady || expression_has(&clause->expression, TERM_EVENT) ||
           expression_is_nominal(&clause->expression, &evidence->knowledge->words);
}

static struct limits limits_around(struct amount wanted, const struct clause *clause,
                                   uint32_t choices, struct comparison comparison)
{
    bool relation = clause_strength(clause) == STRENGTH_RELATION;

    comparison.widely = true;
    return (needs_tolerance(comparison.evidence, clause) ? limits_of : exact_limits)(
        comparison.series, wanted, relation ? wanted_by(clause, choices, &comparison) : wanted,
        relation);
}

struct outcome {
    struct amount wanted;
    enum fit fit;
    const char *doubt;
};

static struct outcome compare_one(const struct counter_evidence *evidence,
                                  const struct clause *clause, const struct series *series,
                                  uint32_t choices)
{
    const char *doubted = NULL;
    struct comparison comparison = {evidence, series, false, &doubted};
    struct outcome outcome = {.wanted = wanted_by(clause, choices, &comparison),
                              .doubt = "too noisy to tell"};

    if (!outcome.wanted.known)
        return outcome;

    /* Only a relation allows for a change of speed, since its two sides come from separate runs. */
    struct exposure exposure = series->exposure;
    exposure.timed &= clause_strength(clause) == STRENGTH_RELATION;

    outcome.fit = clause_strength(clause) == STRENGTH_EXACT
                      ? interval_fit_exactly(series->logged, exposure, outcome.wanted)
                      : interval_fit(interval_of(series->logged, exposure),
                                     limits_around(outcome.wanted, clause, choices, comparison));
    if (clause_strength(clause) == STRENGTH_EXACT &&
        steadiness_refutes(evidence, clause, series, outcome.wanted))
        outcome.fit = FIT_BROKEN;
    if (slope_may_have_wrapped(series->logged, evidence->width, outcome.wanted.low)) {
        outcome.fit = FIT_UNCLEAR;
        outcome.doubt = "the counter may have wrapped";
    } else if (outcome.fit == FIT_BROKEN && doubted) {
        outcome.fit = FIT_UNCLEAR;
        outcome.doubt = text_format("it disagrees with %s, but either could be at fault", doubted);
    } else if (outcome.fit == FIT_BROKEN && clause->kind == CLAUSE_USUALLY_AT_LEAST) {
        outcome.fit = FIT_UNCLEAR;
        outcome.doubt =
            text_format("it counts less than %s, which may be healthy", clause->expression.text);
    }
    return outcome;
}

static size_t misfit_score(const struct counter_evidence *evidence, const struct clause *clause,
                           uint32_t choices)
{
    size_t score = 0;

    /* Any number of unclear kernels is better than one that breaks. */
    FOR_EACH (series, evidence->all_series) {
        enum fit fit = compare_one(evidence, clause, series, choices).fit;

        score += fit == FIT_BROKEN ? evidence->all_series.count + 1 : fit == FIT_UNCLEAR;
    }
    return score;
}

/*
 * Finds which of the optional terms, in brackets, the core counts. It is one set for all kernels.
 */
static uint32_t settle_choices(const struct counter_evidence *evidence, const struct clause *clause,
                               struct counter_result *result)
{
    const text_list *texts = &clause->expression.choices;
    uint32_t best = 0;
    size_t best_score = misfit_score(evidence, clause, 0);

    for (uint32_t choices = 1; best_score && choices < UINT32_C(1) << texts->count; choices++) {
        size_t score = misfit_score(evidence, clause, choices);

        if (score < best_score) {
            best = choices;
            best_score = score;
        }
    }
    for (uint32_t index = 0; index < texts->count; index++)
        if (misfit_score(evidence, clause, best ^ UINT32_C(1) << index) > best_score)
            *LIST_ADD(result->decided) =
                text_format("%s %s", best >> index & 1 ? "with" : "without", texts->items[index]);
    return result->choices = best;
}

struct clause_result judge_bounds(struct counter_evidence *evidence, const struct clause *clause,
                                  struct counter_result *result)
{
    struct clause_result of_clause = {.strength = clause_strength(clause)};
    uint32_t choices = clause->kind == CLAUSE_COUNTS ? settle_choices(evidence, clause, result)
                                                     : EXPRESSION_ANY_CHOICE;
    bool pinned = false;

    FOR_EACH (series, evidence->all_series) {
        struct outcome outcome = compare_one(evidence, clause, series, choices);
        bool provoked = outcome.wanted.low > 0;

        if (!outcome.wanted.known)
            continue;
        of_clause.applied = true;
        of_clause.provoked |= provoked;
        series->provoked |= provoked;
        pinned |= provoked && outcome.wanted.low == outcome.wanted.high;
        if (outcome.fit == FIT_BROKEN) {
            note_break(evidence, series, outcome.wanted, result);
            of_clause.summary = text_format("does not count %s", clause_text(clause));
        } else if (outcome.fit == FIT_UNCLEAR && !of_clause.doubt) {
            of_clause.doubt =
                text_format("%s" RESULT_KERNEL_WORDS "%s", outcome.doubt, series->kernel->name);
        } else if (of_clause.strength == STRENGTH_EXACT &&
                   outcome.wanted.low == outcome.wanted.high) {
            /* The least counts matched an exact value, so the spread above them is only noise. */
            series->slope.low = series->slope.high = series->slope.best;
        }
    }

    /* A pass is exact only if some kernel demanded one exact count above zero. */
    if (of_clause.strength == STRENGTH_EXACT && !pinned)
        of_clause.strength = STRENGTH_BOUND;
    return of_clause;
}
