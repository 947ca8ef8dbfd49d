/*
 * A name in `Applies` that is no fact of the run, and that no built-in erratum uses, gets a warning
 * in the report: always if it looks like a misspelt fact, and otherwise if the erratum's other keys
 * match.
 *
 * A target's version is `unidentified` if its program does not print one, or if `--exec` starts
 * neither that program nor a QEMU that can be seen. Such a version matches a range that has no end,
 * since no version is known to be fixed. Against any other range it counts as missing.
 *
 * A built-in erratum applies from the first version that is known to show it, up to the first that
 * is known to be fixed. If a run cannot show that it lies in that range, the same wrong value may
 * be a new defect, so it is not excused. Ranges compare numbers and dotted versions part by part,
 * and a missing part is 0. The excesses of several deviations with `Per` in one kernel add up.
 *
 * A table's key `Errata` says neither which counts are wrong nor which revisions have the defect,
 * so it excuses nothing. Its first 120 bytes go into the log, so that `check` can name it without
 * the table.
 */
#include "host/judge/errata.h"

#include <math.h>
#include <string.h>

#include "host/base/text.h"
#include "host/family/code.h"
#include "wire/glob.h"

/* A slope is a quotient, which a file can only give to a few digits. */
#define ROUNDING 1e-4L

/* For `Per`: the cores of the run, but for the one that counted. */
#define PER_OTHER_CORES "other_cores"

static bool names(const struct deviation *deviation, const struct result *result)
{
    FOR_EACH (glob, deviation->results)
        if (glob_matches(*glob, result->name) ||
            (result_is_event(result) && glob_matches(*glob, result->id.name)))
            return true;
    FOR_EACH (glob, deviation->codes)
        if (result_is_event(result) && glob_matches(*glob, code_text(result->code)))
            return true;
    return false;
}

struct range {
    long double low;
    long double high;
};

static bool is_within(long double value, struct range range)
{
    return value >= range.low - ROUNDING && value <= range.high + ROUNDING;
}

static long double times(long double factor, double amount)
{
    return amount == 0 ? 0 : factor * amount;
}

/* How many there are of what `Per` names. */
static struct amount amount_of(const char *per, fact_list facts,
                               const struct observation *observation)
{
    struct expression expression;

    if (strcmp(per, PER_OTHER_CORES) == 0) {
        double others = 0;

        for (const char *next = facts_get(facts, "cores") ?: ""; *next; next++)
            others += *next == ',';
        return (struct amount){.known = true, .low = others, .high = others};
    }
    if (!observation->kernel ||
        !expression_parse(per, observation->words, &expression, &(struct error){0}))
        return (struct amount){.known = false};
    return expression_value(&expression, observation->kernel, EXPRESSION_ANY_CHOICE, NULL);
}

/* Returns false if the deviation does not bear on the observation. */
static bool range_of(const struct deviation *deviation, fact_list facts,
                     const struct result *result, const struct observation *observation,
                     struct range *range)
{
    *range = (struct range){deviation->low, deviation->high};
    if (observation->held || deviation->vague || !names(deviation, result) ||
        !glob_matches(deviation->what, observation->what))
        return false;
    if (!deviation->per)
        return true;

    struct amount amount = amount_of(deviation->per, facts, observation);
    *range = (struct range){fminl(times(range->low, amount.low), times(range->low, amount.high)),
                            fmaxl(times(range->high, amount.low), times(range->high, amount.high))};
    return amount.known && amount.high > 0;
}

static bool covers(const struct erratum *erratum, fact_list facts, const struct result *result,
                   const struct observation *observation)
{
    struct range range;

    FOR_EACH (deviation, erratum->deviations)
        if (range_of(deviation, facts, result, observation, &range) &&
            is_within(deviation->relative ? observation->excess : observation->seen, range))
            return true;
    return false;
}

erratum_list errata_of_platform(erratum_list errata, fact_list facts)
{
    erratum_list related = {0};

    FOR_EACH (erratum, errata)
        if (erratum_fit(erratum, facts) != ERRATUM_UNRELATED)
            *LIST_ADD(related) = *erratum;
    return related;
}

/* A generated kernel may meet several defects at once, and then their excesses add up. */
static text_list find_joint_covers(erratum_list errata, fact_list facts, enum erratum_fit fit,
                                   const struct result *result,
                                   const struct observation *observation)
{
    struct range sum = {0};
    struct range own;
    text_list ids = {0};

    FOR_EACH (erratum, errata) {
        FOR_EACH (deviation, erratum->deviations) {
            if (!deviation->per || !range_of(deviation, facts, result, observation, &own) ||
                erratum_fit(erratum, facts) < fit)
                continue;
            sum = (struct range){sum.low + own.low, sum.high + own.high};
            if (erratum_fit(erratum, facts) == fit)
                text_add_once(&ids, erratum->id);
        }
    }
    return is_within(observation->excess, sum) ? ids : (text_list){0};
}

/* The ids of the errata, among those with that fit, that cover the observation. */
static text_list find_covers(erratum_list errata, fact_list facts, enum erratum_fit fit,
                             const struct result *result, const struct observation *observation)
{
    FOR_EACH (erratum, errata)
        if (covers(erratum, facts, result, observation) && erratum_fit(erratum, facts) == fit)
            return (text_list){&erratum->id, 1};
    return find_joint_covers(errata, facts, fit, result, observation);
}

/*
 * Observations that no erratum covers are put first, since they are what the reader does not know
 * yet.
 */
struct result errata_annotate(erratum_list errata, fact_list facts, struct result failure)
{
    observation_list news = {0};
    observation_list covered = {0};

    FOR_EACH (observation, failure.observations) {
        text_list ids = find_covers(errata, facts, ERRATUM_APPLIES, &failure, observation);

        observation->covered = ids.count;
        if (!observation->covered)
            ids = find_covers(errata, facts, ERRATUM_RESEMBLED, &failure, observation);
        FOR_EACH (id, ids)
            text_add_once(observation->covered ? &failure.errata : &failure.resembles, *id);
        if (observation->covered || observation->held)
            *LIST_ADD(covered) = *observation;
        else
            *LIST_ADD(news) = *observation;
    }
    if (!news.count && failure.errata.count)
        failure.verdict = VERDICT_KNOWN;
    else if (news.count && failure.errata.count && !result_is_event(&failure))
        failure.reason = text_format("%s: wanted %s, saw %s", news.items->what,
                                     news.items->expected, news.items->measured);
    FOR_EACH (observation, covered)
        *LIST_ADD(news) = *observation;
    failure.observations = news;
    return failure;
}

const struct erratum *errata_naming(erratum_list errata, const struct result *result)
{
    FOR_EACH (erratum, errata)
        FOR_EACH (deviation, erratum->deviations)
            if (names(deviation, result))
                return erratum;
    return NULL;
}

const char *errata_published(erratum_list errata, const struct result *result, const char *listed)
{
    text_list ids = {0};

    if (listed)
        *LIST_ADD(ids) = listed;
    FOR_EACH (erratum, errata)
        FOR_EACH (deviation, erratum->deviations)
            if (deviation->vague && names(deviation, result) && !strstr(listed ?: "", erratum->id))
                text_add_once(&ids, erratum->id);
    return ids.count ? text_join(ids, ", ") : NULL;
}

enum erratum_trace erratum_trace(const struct erratum *erratum, result_list results,
                                 fact_list facts)
{
    enum erratum_trace trace = ERRATUM_UNTRIED;

    FOR_EACH (result, results) {
        if (!result_is_judged(result))
            continue;
        FOR_EACH (observation, result->observations)
            if (covers(erratum, facts, result, observation))
                return ERRATUM_SHOWN;
        FOR_EACH (deviation, erratum->deviations)
            if (trace == ERRATUM_UNTRIED && !deviation->vague && names(deviation, result))
                trace = ERRATUM_ABSENT;
    }
    return trace;
}
