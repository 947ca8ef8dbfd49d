/*
 * Fits an event to a sum of architectural quantities, with whole factors.
 *
 * A kernel is used to fit only if its signature is no linear combination of those used before it;
 * all others are held out. Among the solutions, a local search prefers few terms, then factors of
 * one, then few minus signs. A sum stands if its factors are whole, it has at most 12 terms, no
 * kernel contradicts it, and a held-out kernel that moves the event agrees exactly. Where every
 * kernel with some term was used to fit, the fit is repeated without one of them. A term that still
 * nothing confirms must have a factor of one, and a note names it. Misses and hazards are only
 * nominal in a signature, so they never enter a sum.
 *
 * In the library, a return from an exception always comes with a write to a system register, and an
 * instruction barrier may always miss the instruction cache. A sum of only such terms is
 * `unconfirmed` unless a generated kernel, or a test of that cache, tells the two causes apart.
 * Where kernels can be generated, a discovery has the dense kernels and 16 random ones, or as many
 * as `--random` says.
 *
 * A fit is as good as the kernels: two definitions that differ only in an instruction that no
 * kernel has get the same sum. On a core with fixed latencies a count of stall cycles can be an
 * exact sum too. Sweep at two memory latencies, and drop `Counts` where the fits differ. A core
 * under noise gives trends where a quiet one gives sums.
 */
#include <math.h>
#include <string.h>

#include "host/base/text.h"
#include "host/fit/sum.h"
#include "host/fit/system.h"

#define TERMS_MAX 12

struct fitter {
    const vocabulary *words;
    series_list all_series;
    const struct series *left_out;
    bool *used; /* for each series: it is an equation of the system */
    struct system system;
    solution_list sums;
};

/* No verdict may rest on a sum of the others, which are only nominal or seldom given. */
static bool is_architectural(const struct quantity *quantity)
{
    return strcmp(quantity->group, "stress") != 0 && strcmp(quantity->group, "generated") != 0 &&
           strcmp(quantity->group, "timing") != 0;
}

static bool is_one_number(struct amount amount)
{
    return amount.known && amount.low == amount.high;
}

static bool lies_on_a_line(const struct series *series)
{
    double slope = series->slope.best;

    return interval_fit_exactly(series->logged, EXPOSURE_NONE,
                                (struct amount){true, slope, slope}) == FIT_HOLDS;
}

static size_t count_open(const struct fitter *fitter, const struct series *series)
{
    size_t open = 0;

    for (size_t quantity = 0; quantity < fitter->words->count; quantity++)
        open += strcmp(fitter->words->items[quantity].group, "base") == 0 &&
                !is_one_number(signature_amount(series->kernel, quantity));
    return open;
}

/* A quantity that the signature leaves open stands as the least that it may be. */
static void write_row(const struct fitter *fitter, const struct series *series, double *row)
{
    for (size_t quantity = 0; quantity < fitter->words->count; quantity++) {
        struct amount amount = signature_amount(series->kernel, quantity);
        bool usable = amount.known && is_architectural(&fitter->words->items[quantity]);

        row[quantity] = usable ? amount.low : 0;
    }
    row[fitter->words->count] = series->slope.best;
}

static struct amount value_in(const struct fitter *fitter, const double *sum,
                              const struct series *series)
{
    struct amount value = {.known = true};

    for (size_t quantity = 0; quantity < fitter->words->count; quantity++) {
        struct amount amount = signature_amount(series->kernel, quantity);
        double factor = sum[quantity];

        if (factor == 0)
            continue;
        value.known &= amount.known;
        value.low += factor * (factor > 0 ? amount.low : amount.high);
        value.high += factor * (factor > 0 ? amount.high : amount.low);
    }
    return value;
}

/* Counts that vary can neither fit nor confirm, but they and their minima must not lie elsewhere.
 */
static bool agrees(const struct series *series, struct amount value)
{
    enum fit fit = interval_fit_exactly(series->logged, EXPOSURE_NONE, value);
    double slack = (ceil(value.low) + 1) / series->slope.span;
    double best = series->slope.best;

    if (slope_bend(series->logged) < 1e-3 && fmax(best - value.high, value.low - best) >= 1)
        return false;
    return fit == FIT_HOLDS || (fit == FIT_UNCLEAR && series->slope.low <= value.high + slack &&
                                series->slope.high >= value.low - slack);
}

static bool predicts(const struct fitter *fitter, const double *sum, const struct series *series)
{
    struct amount value = value_in(fitter, sum, series);

    return is_one_number(value) &&
           interval_fit_exactly(series->logged, EXPOSURE_NONE, value) == FIT_HOLDS;
}

static bool is_plausible(const struct fitter *fitter, const double *sum)
{
    size_t terms = 0;

    for (size_t quantity = 0; quantity < fitter->words->count; quantity++) {
        if (sum[quantity] != round(sum[quantity]))
            return false;
        terms += sum[quantity] != 0;
    }
    return terms <= TERMS_MAX;
}

/* Such a kernel serves only if the sum so far names none of its open quantities. */
static void add_open_kernel(struct fitter *fitter, const struct series *series, const double *row)
{
    if (!is_one_number(value_in(fitter, fitter->sums.items[0], series)))
        return;

    struct system grown = system_copy(&fitter->system);
    system_add(&grown, row);

    /* If some of the simplest sums meet the new equation, no search can better them. */
    solution_list sums = {0};
    FOR_EACH (sum, fitter->sums)
        if (predicts(fitter, *sum, series))
            *LIST_ADD(sums) = *sum;
    if (!sums.count)
        sums = system_simplest(&grown);
    if (!value_in(fitter, sums.items[0], series).known) {
        system_free(&grown);
        return;
    }
    system_free(&fitter->system);
    fitter->system = grown;
    fitter->sums = sums;
    fitter->used[series - fitter->all_series.items] = true;
}

/* Those kernels that leave no quantity open. Returns false if they allow no sum at all. */
static bool add_closed_kernels(struct fitter *fitter, const size_t *open, double *row)
{
    for (size_t index = 0; index < fitter->all_series.count; index++) {
        if (open[index])
            continue;
        write_row(fitter, &fitter->all_series.items[index], row);
        if (system_is_new(&fitter->system, row)) {
            system_add(&fitter->system, row);
            fitter->used[index] = true;
        } else if (!system_holds(&fitter->system, row)) {
            return false;
        }
    }
    return true;
}

/*
 * A kernel is used to fit only if its signature is no combination of those used before it. The
 * rest are held out, whatever they count. More equations make no sum simpler, so the search ends
 * at the first that is not plausible.
 */
static void solve(struct fitter *fitter)
{
    size_t width = fitter->words->count;
    double *row = memory_allocate((width + 1) * sizeof(*row));
    size_t *open = memory_allocate(fitter->all_series.count * sizeof(*open));

    fitter->used = memory_allocate(fitter->all_series.count * sizeof(*fitter->used));
    fitter->system.width = width;
    for (size_t index = 0; index < fitter->all_series.count; index++) {
        const struct series *series = &fitter->all_series.items[index];

        open[index] = series != fitter->left_out && lies_on_a_line(series)
                          ? count_open(fitter, series)
                          : SIZE_MAX;
    }
    if (add_closed_kernels(fitter, open, row))
        fitter->sums = system_simplest(&fitter->system);
    for (size_t level = 1; fitter->sums.count && level <= width; level++) {
        for (size_t index = 0; index < fitter->all_series.count; index++) {
            if (open[index] != level || !is_plausible(fitter, fitter->sums.items[0]))
                continue;
            write_row(fitter, &fitter->all_series.items[index], row);
            if (system_is_new(&fitter->system, row))
                add_open_kernel(fitter, &fitter->all_series.items[index], row);
        }
    }
    system_free(&fitter->system);
}

static bool stands(const struct fitter *fitter, const double *sum)
{
    bool has_terms = false;

    for (size_t quantity = 0; quantity < fitter->words->count; quantity++)
        has_terms |= sum[quantity] != 0;
    FOR_EACH (series, fitter->all_series) {
        struct amount value = value_in(fitter, sum, series);

        if (value.known && !agrees(series, value))
            return false;
    }
    return has_terms && is_plausible(fitter, sum);
}

static const char *sum_text(const vocabulary *words, const double *sum)
{
    const char *text = "";

    for (int32_t sign = 1; sign >= -1; sign -= 2) {
        for (size_t quantity = 0; quantity < words->count; quantity++) {
            double size = sum[quantity] * sign;
            const char *joint = sign < 0 ? " - " : *text ? " + " : "";

            if (size > 0)
                text = text_format("%s%s%s%s", text, joint,
                                   size == 1 ? "" : text_format("%.0f * ", size),
                                   words->items[quantity].name);
        }
    }
    return text_trim(text);
}

static bool is_predicted_without(const struct fitter *fitter, const struct series *series)
{
    struct fitter without = {
        .words = fitter->words, .all_series = fitter->all_series, .left_out = series};

    solve(&without);
    FOR_EACH (sum, without.sums)
        if (!predicts(fitter, *sum, series))
            return false;
    return without.sums.count;
}

static bool tests_term(const struct fitter *fitter, const double *sum, size_t quantity,
                       const struct series *series)
{
    return signature_amount(series->kernel, quantity).low > 0 && predicts(fitter, sum, series);
}

/* Where every kernel with the term was used to fit, the fit is made again without one of them. */
static bool confirm_term(const struct fitter *fitter, const double *sum, size_t quantity)
{
    size_t kernels = 0;

    FOR_EACH (series, fitter->all_series) {
        if (!tests_term(fitter, sum, quantity, series))
            continue;
        if (!fitter->used[series - fitter->all_series.items])
            return true;
        kernels++;
    }
    FOR_EACH (series, fitter->all_series) {
        if (kernels > 1 && tests_term(fitter, sum, quantity, series) &&
            is_predicted_without(fitter, series)) {
            fitter->used[series - fitter->all_series.items] = false;
            return true;
        }
    }
    return false;
}

/*
 * In the library's kernels a quantity may always bring another with it, which could be the real
 * cause. The generated kernels vary the one against the other, and so does a test of a miss.
 */
static bool is_told_apart(const struct fitter *fitter, size_t quantity)
{
    const char *brought = fitter->words->items[quantity].brings;

    if (!brought)
        return true;

    size_t other = vocabulary_find(fitter->words, brought);
    FOR_EACH (series, fitter->all_series) {
        const struct signature *kernel = series->kernel;

        if (kernel->recipe ? signature_amount(kernel, quantity).low > 0
                           : !is_architectural(&fitter->words->items[other]) &&
                                 signature_amount(kernel, other).low > 0)
            return true;
    }
    return false;
}

/* The other causes, if each term of the sum has one; else none. */
static text_list other_causes(const struct fitter *fitter, const double *sum)
{
    text_list causes = {0};

    for (size_t quantity = 0; quantity < fitter->words->count; quantity++) {
        if (sum[quantity] == 0)
            continue;
        if (is_told_apart(fitter, quantity))
            return (text_list){0};
        text_add_once(&causes, fitter->words->items[quantity].brings);
    }
    return causes;
}

/* A term that no held-out kernel tests could stand for anything, so it may only be a plain one. */
static void weigh(const struct fitter *fitter, const double *sum, struct fitted_sum *fit)
{
    text_list untested = {0};
    text_list unclear = {0};
    text_list causes = other_causes(fitter, sum);
    bool plain = true;

    for (size_t quantity = 0; quantity < fitter->words->count; quantity++) {
        if (sum[quantity] == 0 || confirm_term(fitter, sum, quantity))
            continue;
        *LIST_ADD(untested) = fitter->words->items[quantity].name;
        plain &= fabs(sum[quantity]) == 1;
    }
    FOR_EACH (series, fitter->all_series) {
        bool used = fitter->used[series - fitter->all_series.items];
        bool predicted = predicts(fitter, sum, series);

        fit->fitted += used;
        fit->held += !used && predicted && series->slope.best > 0;
        if (!predicted && series_moves(series))
            *LIST_ADD(unclear) = series->kernel->name;
    }
    if (causes.count)
        *LIST_ADD(fit->notes) = text_format("the kernels that ran cannot tell that from some %s",
                                            text_join(causes, " or "));
    fit->kind = !fit->held || !plain || causes.count ? FITTED_UNCONFIRMED
                : fit->fits.count > 1                ? FITTED_SEVERAL
                                                     : FITTED_EXACT;
    if (fit->kind == FITTED_EXACT && untested.count)
        *LIST_ADD(fit->notes) =
            text_format("no held-out kernel confirms %s", text_join(untested, " or "));
    if (fit->kind != FITTED_UNCONFIRMED && unclear.count)
        *LIST_ADD(fit->notes) = text_format("an open signature or noise leaves it untested in %s",
                                            text_join_some(unclear, FITTED_KERNELS_NAMED));
}

struct fitted_sum fit_as_sum(const vocabulary *words, series_list all_series)
{
    struct fitter fitter = {.words = words, .all_series = all_series};
    struct fitted_sum fit = {.kind = FITTED_NONE};
    const double *first = NULL;

    solve(&fitter);
    FOR_EACH (sum, fitter.sums) {
        if (stands(&fitter, *sum)) {
            first = first ?: *sum;
            *LIST_ADD(fit.fits) = sum_text(words, *sum);
        }
    }
    if (first)
        weigh(&fitter, first, &fit);
    return fit;
}
