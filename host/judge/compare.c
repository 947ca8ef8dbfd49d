/* The clauses that compare a count with a value: Counts, AtLeast and AtMost. */
#include <math.h>

#include "host/base/text.h"
#include "host/judge/view.h"

/* What a bound allows for counts at the edges of a measurement: a share, and so many a pass. */
#define BOUND_SHARE (1.0 / 16)
#define BOUND_STRAY (1.0 / 16)

/* A measured term comes from another run of the kernel, so it is trusted less. */
#define RELATION_NEAR 1.125
#define RELATION_FAR  1.5

/* Where counts vary at all, a sibling thread or an emulator's host may shift a whole series. */
#define RELATION_FAR_IF_NOISY 4

struct comparison {
    const struct view *view;
    const struct reading *reading;
    bool *shaky;          /* set if a measured term cannot carry a failure */
    bool *noisy;          /* set if it varies at all */
    const char **witness; /* the name of an event that was used */
};

static const struct log_series *partner_series(const struct comparison *comparison, uint64_t code)
{
    const struct view *view = comparison->view;
    struct partner partner =
        view->partner ? view->partner(view->context, code) : (struct partner){0};
    const struct log_series *found = NULL;

    if (!partner.event)
        return NULL;
    FOR_EACH (series, partner.event->series)
        if (series->kernel == comparison->reading->series->kernel &&
            (!found ||
             __builtin_popcountll(series->counters) > __builtin_popcountll(found->counters)))
            found = series;
    *comparison->shaky |= !partner.sound;
    *comparison->witness = partner.event->name;
    return found;
}

static struct amount measured_amount(const void *context, const struct term *term)
{
    const struct comparison *comparison = context;
    const struct log_series *series = term->kind == TERM_CYCLES
                                          ? comparison->reading->pace
                                          : partner_series(comparison, term->code);

    if (!series || (term->kind == TERM_CYCLES && slope_of(series).best <= 0))
        return (struct amount){0};
    *comparison->shaky |= !slope_is_calm(series) || !slope_is_straight(series);
    *comparison->noisy |= slope_varies(slope_of(series));

    double best = fmax(slope_of(series).best, 0);
    return (struct amount){true, best, best};
}

static enum fit worse(enum fit one, enum fit other)
{
    return one > other ? one : other;
}

static enum fit fit_bounds(const struct reading *reading, struct amount wanted, bool relation,
                           bool noisy)
{
    double stray = BOUND_STRAY + 4 / reading->slope.span;
    double near = relation ? RELATION_NEAR : 1 + BOUND_SHARE;
    double far = !relation ? 1 + 2 * BOUND_SHARE : noisy ? RELATION_FAR_IF_NOISY : RELATION_FAR;

    /* Where anything at all is wanted, silence is never near enough. */
    struct limit lower = {fmax(wanted.low / near - stray, wanted.low / 2),
                          fmax(wanted.low / far - 2 * stray, relation ? 0 : wanted.low / 4)};
    struct limit upper = {fmax(wanted.high, 0) * near + stray,
                          fmax(wanted.high, 0) * far + 2 * stray + reading->handled};

    return worse(slope_at_least(reading->series, lower), slope_at_most(reading->series, upper));
}

struct outcome {
    struct amount wanted;
    enum fit fit;
    const char *doubt;
};

static struct outcome compare_one(const struct view *view, const struct clause *clause,
                                  const struct reading *reading, uint32_t choices)
{
    bool shaky = false;
    bool noisy = false;
    const char *witness = "the cycle counter";
    struct comparison comparison = {view, reading, &shaky, &noisy, &witness};
    struct measured measured = {measured_amount, &comparison};
    struct outcome outcome = {
        .wanted = expression_value(&clause->expression, reading->kernel, choices, &measured)};
    bool relation = clause_strength(clause) == STRENGTH_RELATION;

    if (!outcome.wanted.known)
        return outcome;
    if (clause->kind == CLAUSE_AT_LEAST)
        outcome.wanted.high = INFINITY;
    if (clause->kind == CLAUSE_AT_MOST)
        outcome.wanted.low = -INFINITY;

    outcome.fit =
        clause_strength(clause) == STRENGTH_EXACT
            ? slope_fits_exactly(reading->series, outcome.wanted)
            : fit_bounds(reading, outcome.wanted, relation, noisy && slope_varies(reading->slope));
    if (slope_may_have_wrapped(reading->series, view->width, outcome.wanted.low)) {
        outcome.fit = FIT_UNCLEAR;
        outcome.doubt = "the counter may have wrapped";
    } else if (outcome.fit == FIT_BROKEN && relation &&
               (shaky || !slope_is_calm(reading->series))) {
        outcome.fit = FIT_UNCLEAR;
        outcome.doubt = text_format("it disagrees with %s, but either could be at fault", witness);
    } else if (outcome.fit == FIT_UNCLEAR) {
        outcome.doubt = "too noisy to tell";
    }
    return outcome;
}

static size_t misfits(const struct view *view, const struct clause *clause, uint32_t choices)
{
    size_t score = 0;

    /* Any number of unclear kernels is better than one that breaks. */
    FOR_EACH (reading, view->readings) {
        enum fit fit = compare_one(view, clause, reading, choices).fit;

        score += fit == FIT_BROKEN ? view->readings.count + 1 : fit == FIT_UNCLEAR;
    }
    return score;
}

/* A core makes each open choice the same way in every kernel. Finds the set that fits best. */
static uint32_t settle_choices(const struct view *view, const struct clause *clause,
                               struct finding *finding)
{
    const text_list *texts = &clause->expression.choices;
    uint32_t best = 0;
    size_t best_score = misfits(view, clause, 0);

    for (uint32_t choices = 1; best_score && choices < UINT32_C(1) << texts->count; choices++) {
        size_t score = misfits(view, clause, choices);

        if (score < best_score) {
            best = choices;
            best_score = score;
        }
    }
    for (uint32_t index = 0; index < texts->count; index++)
        if (misfits(view, clause, best ^ UINT32_C(1) << index) > best_score)
            *LIST_ADD(finding->decided) =
                text_format("%s %s", best >> index & 1 ? "with" : "without", texts->items[index]);
    return finding->choices = best;
}

struct ruling view_compare(struct view *view, const struct clause *clause, struct finding *finding)
{
    struct ruling ruling = {.strength = clause_strength(clause)};
    uint32_t choices = clause->kind == CLAUSE_COUNTS ? settle_choices(view, clause, finding)
                                                     : EXPRESSION_ANY_CHOICE;
    bool pinned = false;

    FOR_EACH (reading, view->readings) {
        struct outcome outcome = compare_one(view, clause, reading, choices);
        bool provoked = outcome.wanted.low > 0;

        if (!outcome.wanted.known)
            continue;
        ruling.applied = true;
        ruling.provoked |= provoked;
        reading->provoked |= provoked;
        pinned |= provoked && outcome.wanted.low == outcome.wanted.high;
        if (outcome.fit == FIT_BROKEN) {
            view_note_break(view, reading, outcome.wanted, finding);
            ruling.summary = text_format("does not count %s", clause_text(clause));
        } else if (outcome.fit == FIT_UNCLEAR && !ruling.doubt) {
            ruling.doubt =
                text_format("%s, in the kernel %s", outcome.doubt, reading->kernel->name);
        } else if (ruling.strength == STRENGTH_EXACT && outcome.wanted.low == outcome.wanted.high) {
            /* The minima have been shown to be the truth, so the spread no longer matters. */
            reading->slope.low = reading->slope.high = reading->slope.best;
        }
    }

    /* Zeros and ranges alone do not make an event exact. */
    if (ruling.strength == STRENGTH_EXACT && !pinned)
        ruling.strength = STRENGTH_BOUND;
    return ruling;
}
