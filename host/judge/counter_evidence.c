#include "host/judge/counter_evidence.h"

#include <inttypes.h>
#include <math.h>

#include "host/base/text.h"

double series_instructions(const struct counter_evidence *evidence, const struct series *series)
{
    struct amount amount = signature_amount(series->kernel, evidence->knowledge->instructions);

    return amount.known && isfinite(amount.high) ? (amount.low + amount.high) / 2 : 0;
}

/* A slope looks right if it is off by no more than so many spreads. It decides no verdict. */
#define SPREADS_OF_DOUBT 3

static const char *sample_text(const struct log_sample *sample)
{
    const char *most =
        sample->most == sample->least ? "" : text_format(" to %" PRIu64, sample->most);

    return text_format("%" PRIu64 "%s in %u passes", sample->least, most, sample->passes);
}

/* A count can break on one length alone, and the slope may then look right, or even too high. */
static const char *detail_of(const struct log_series *series, struct amount expected, double excess)
{
    double doubt = SPREADS_OF_DOUBT * interval_spread(series) + slope_bend(series);
    bool looks_right = fabs(excess) * slope_of(series).span <= doubt;
    const struct log_sample *lowest = NULL;
    double limit = expected.low;
    text_list all = {0};

    FOR_EACH (sample, series->samples) {
        *LIST_ADD(all) = sample_text(sample);
        if ((double)sample->least < limit * (sample->passes - 1) && sample->passes > 1) {
            lowest = sample;
            limit = (double)sample->least / (sample->passes - 1);
        }
    }
    if (lowest && (looks_right || excess > 0))
        return text_format("but as few as %" PRIu64 " in %u passes, which should give %.10g",
                           lowest->least, lowest->passes, expected.low * lowest->passes);
    return looks_right && excess != 0 ? text_format("from %s", text_join(all, ", ")) : NULL;
}

void note_break(const struct counter_evidence *evidence, const struct series *series,
                struct amount expected, struct counter_result *result)
{
    double seen = series->slope.best;
    const char *measured = text_format("%.6g", seen);
    double excess = seen > expected.high ? seen - expected.high : fmin(seen - expected.low, 0);

    /*
     * The slope between the shortest and the longest run is right, so report the uneven counts
     * between them.
     */
    if (excess == 0) {
        text_list counts = {0};

        FOR_EACH (sample, series->logged->samples)
            *LIST_ADD(counts) =
                text_format("%llu in %u", (unsigned long long)sample->least, sample->passes);
        measured = text_format("uneven (%s passes)", text_join(counts, ", "));
    }
    *LIST_ADD(result->broken) =
        (struct observation){.what = series->kernel->name,
                             .counters = evidence->counter,
                             .expected = amount_text(expected),
                             .measured = measured,
                             .detail = detail_of(series->logged, expected, excess),
                             .seen = seen,
                             .excess = excess,
                             .kernel = series->kernel,
                             .words = &evidence->knowledge->words,
                             .window = series->logged->window};
}
