#include "host/judge/judge.h"

#include "host/base/text.h"
#include "host/judge/doubts.h"
#include "host/judge/events.h"
#include "host/judge/gates.h"
#include "host/judge/mechanics.h"
#include "host/judge/shards.h"
#include "host/log/cores.h"
#include "host/plan/planner.h"

const char *verdict_name(enum verdict verdict)
{
    static const char *const names[VERDICT_COUNT] = {"pass", "fail", "known", "skip", "unchecked"};

    return names[verdict];
}

/* A log from an image that `make` built has no command in it: then pack a narrower plan. */
static const char *repeat_command(const struct log *log, const struct judge_request *request,
                                  const struct result *result)
{
    const char *run = facts_get(log->facts, "run");
    const char *pack = facts_get(log->facts, "pack");
    const char *only = text_shell_word(result->repeat ? result->repeat : result->id);

    if (run)
        return text_format("%s %s%s --only %s", request->program, run, request->repeat_options,
                           only);
    if (!pack)
        pack = text_format("pack %s", text_shell_word(facts_get(log->facts, "image")));
    return text_format("%s %s --only %s -o repeat.bin", request->program, pack, only);
}

static void decide(struct report *report)
{
    size_t events = 0;
    size_t judged_events = 0;

    FOR_EACH (result, report->results) {
        report->counts[result->verdict]++;
        events += result->event != NULL;
        judged_events += result->event && result->verdict <= VERDICT_KNOWN;
    }

    report->status = EXIT_NOTHING_JUDGED;
    if (report->counts[VERDICT_FAIL]) {
        report->status = EXIT_FAILED;
        report->outcome = "FAILED";
    } else if (report->damage.count) {
        report->status = EXIT_DAMAGED;
        report->outcome = "INCOMPLETE, try again";
    } else if (log_no_pmu(report->log)) {
        report->outcome = "NO PMU";
    } else if (report->blocked) {
        report->outcome = "COUNTING IS PROHIBITED";
    } else if (events && !judged_events) {
        report->outcome = "NO EVENT COULD BE JUDGED";
    } else if (!report->counts[VERDICT_PASS] && !report->counts[VERDICT_KNOWN]) {
        report->outcome = "NOTHING COULD BE JUDGED";
    } else {
        report->status = EXIT_PASSED;
        report->outcome = "PASSED";
    }
}

/* That says nothing of its PMU, so it is no failure. */
static struct result absent_core(const struct log *log)
{
    return (struct result){.id = text_format("pmu/core-starts/all/cpu%u", log->core),
                           .verdict = VERDICT_UNCHECKED,
                           .reason = text_format("the core did not start: %s", log->no_core),
                           .core = log->core,
                           .property = "core-starts",
                           .counter = "all"};
}

static struct report judge_core(const struct log *log, const struct judge_request *request)
{
    struct report report = {.log = log};

    if (log->no_core)
        *LIST_ADD(report.results) = absent_core(log);
    events_judge(log, request->knowledge, &report.results);
    mechanics_judge(log, &report.results);
    gates_apply(&report);
    errata_apply(request->errata, &report);
    FOR_EACH (result, report.results)
        result->repeat =
            result->verdict == VERDICT_FAIL ? repeat_command(log, request, result) : NULL;
    return report;
}

static struct report judge_run(const struct log *log, const struct judge_request *request)
{
    struct report report = {.log = log};

    FOR_EACH_CORE (core, log) {
        struct report part = judge_core(core, request);

        shards_add_report(&report, &part);
    }
    return report;
}

static struct report judge_shards(const struct log *log, const struct judge_request *request)
{
    struct report report = {.log = log};

    FOR_EACH (shard, log->shards) {
        struct report part = judge_run(shard, request);

        shards_add_report(&report, &part);
    }
    shards_join_results(&report);
    return report;
}

struct report judge(const struct log *log, const struct judge_request *request)
{
    struct report report = log->shards.count ? judge_shards(log, request) : judge_run(log, request);
    result_list chosen = {0};

    doubts_apply(&report.results);
    errata_find_stale(request->errata, &report);
    FOR_EACH (result, report.results)
        if (plan_keeps(request->only, request->skip, result->id, result->event, result->miscounted))
            *LIST_ADD(chosen) = *result;
    report.results = chosen;

    FOR_EACH (text, request->damage)
        *LIST_ADD(report.damage) = *text;
    FOR_EACH (text, log->damage)
        *LIST_ADD(report.damage) = *text;
    decide(&report);
    return report;
}
