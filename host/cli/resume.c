#include "host/cli/resume.h"

#include <string.h>
#include <sys/stat.h>

#include "host/base/text.h"
#include "host/log/cores.h"
#include "host/log/kinship.h"

/* A name that holds a wildcard would skip others too, so that one is run again. */
static void add_skip(text_list *skips, const char *id)
{
    if (!strpbrk(id, "*?") && (!skips->count || strcmp(skips->items[skips->count - 1], id) != 0))
        *LIST_ADD(*skips) = id;
}

/* The length of "pmu/PROPERTY". */
static size_t property_length(const char *id)
{
    size_t first = strcspn(id, "/");

    return id[first] ? first + 1 + strcspn(id + first + 1, "/") : first;
}

static bool share_property(const char *one, const char *other)
{
    return strncmp(one, other, property_length(one) + 1) == 0;
}

/* `checks` are the records of one property. A result's records stand together. */
static void skip_property(const struct log_check *checks, size_t count, const char *ending,
                          text_list *skips)
{
    bool whole = !strpbrk(checks->id, "*?");

    for (size_t index = 0; index < count; index++)
        whole &= checks[index].whole;
    if (whole)
        *LIST_ADD(*skips) =
            text_format("%.*s/*%s", (int)property_length(checks->id), checks->id, ending);
    for (size_t first = 0, next = 0; !whole && first < count; first = next) {
        bool intact = true;

        for (; next < count && strcmp(checks[next].id, checks[first].id) == 0; next++)
            intact &= checks[next].whole;
        if (intact)
            add_skip(skips, checks[first].id);
    }
}

static void skip_checks(const struct log *log, const char *ending, text_list *skips)
{
    const struct log_check *checks = log->checks.items;

    for (size_t first = 0, next = 0; first < log->checks.count; first = next) {
        while (next < log->checks.count && share_property(checks[first].id, checks[next].id))
            next++;
        skip_property(&checks[first], next - first, ending, skips);
    }
}

static bool names_other_events(const struct expectation *expectation)
{
    FOR_EACH (clause, expectation->clauses)
        if (expression_has(&clause->expression, TERM_EVENT))
            return true;
    return false;
}

/* The first results are the log's events, in order. One whose kernel is lost lacks a measurement.
 */
static void skip_events(const struct report *report, text_list *skips)
{
    const struct result *result = report->results.items;

    FOR_EACH (event, report->log->events) {
        if (event->partner)
            continue;
        if (event->whole && result->measurements.count == event->series.count &&
            !(event->series.count && result->expectation &&
              names_other_events(result->expectation)))
            add_skip(skips, result->id);
        result++;
    }
}

/* `ending` ties a glob to the one core. */
static bool add_core_skips(const struct log *log, const char *ending, text_list *skips,
                           struct error *error)
{
    struct report report;

    if (!log->context_whole || log->no_core)
        return true;
    if (!judging_judge((struct judge_request){.program = "", .repeat_options = ""}, log, &report,
                       error))
        return false;
    if (log->checks_whole)
        *LIST_ADD(*skips) = text_format("pmu/*%s", ending);
    else
        skip_checks(log, ending, skips);
    if (log->events_whole)
        *LIST_ADD(*skips) = text_format("event/*%s", ending);
    else
        skip_events(&report, skips);
    return true;
}

static bool add_skips(const struct log *log, text_list *skips, struct error *error)
{
    FOR_EACH_CORE (core, log) {
        struct log alone = *core;

        alone.next_core = NULL;
        if (!add_core_skips(&alone, log_has_cores(log) ? text_format("/cpu%u", core->core) : "",
                            skips, error))
            return false;
    }
    return true;
}

static bool lacks_results(const struct log *log)
{
    FOR_EACH_CORE (core, log)
        if (!core->checks_whole || !core->events_whole)
            return true;
    return false;
}

bool resume_add_skips(const struct options *options, const char *image, log_list *logs,
                      text_list *skips, struct error *error)
{
    FOR_EACH (path, options->values[OPTION_RESUME]) {
        struct log log;

        if (!log_load(*path, LOG_LAST_RUN, &log, error) || !add_skips(&log, skips, error))
            return false;
        if (strcmp(facts_get(log.facts, "image") ?: image, image) != 0)
            return FAIL(error, "--resume: %s is a log of the image %s, not of %s", *path,
                        facts_get(log.facts, "image"), image);
        if (!lacks_results(&log))
            return FAIL(error, "--resume: no result is missing from the last run of %s", *path);
        *LIST_ADD(*logs) = log;
    }
    return true;
}

bool resume_check_platform(const struct options *options, log_list logs, const struct log *log,
                           struct error *error)
{
    FOR_EACH (earlier, logs) {
        const char *difference = kinship_of_platform(earlier, log);

        if (!difference && !option_value(options, OPTION_CORES))
            difference = kinship_of_cores(earlier, log);
        if (difference)
            return FAIL(error, "--resume: %s is a log of another platform: %s", earlier->path,
                        difference);
    }
    return true;
}

/* A list of skips serves where the log cannot be read again. Only whole shards merge. */
static const char *narrowing_words(const char *path, const struct log *log)
{
    text_list skips = {0};
    struct stat status;

    if (facts_get(log->facts, "shard"))
        return "";
    if (path && strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
        log->run == log->run_count)
        return text_format(" --resume %s", text_shell_word(path));
    add_skips(log, &skips, &(struct error){0});
    FOR_EACH (skip, skips)
        *skip = text_format(" --skip %s", text_shell_word(*skip));
    return text_join(skips, "");
}

const char *resume_command(const struct judging *judging, const struct log *log)
{
    const char *run = facts_get(log->facts, "run");
    const char *pack = facts_get(log->facts, "pack");
    const char *image = facts_get(log->facts, "image");

    if (!lacks_results(log) || !log->context_whole || !image)
        return NULL;

    const char *words = text_format("%s%s", facts_get(log->facts, "selection") ?: "",
                                    narrowing_words(judging->log_path, log));
    if (run)
        return text_format("%s %s%s%s", judging->request.program, run,
                           judging->request.repeat_options, words);
    return text_format("%s %s%s -o missing.bin", judging->request.program,
                       pack ?: text_format("pack %s", text_shell_word(image)), words);
}
