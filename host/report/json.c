#include <string.h>

#include "host/base/json.h"
#include "host/base/text.h"
#include "host/report/campaign.h"
#include "host/report/changes.h"
#include "host/report/html_rows.h"
#include "host/report/json_result.h"
#include "host/scope/terms.h"

static json_t *facts_object(fact_list facts)
{
    json_t *object = json_object();

    FOR_EACH (fact, facts)
        json_object_set_new(object, text_printable(fact->name), json_text(fact->value));
    return object;
}

static json_t *count_value(uint64_t count)
{
    return count <= INT64_MAX ? json_integer((json_int_t)count) : json_real((double)count);
}

static void add_errata(json_t *root, const struct result_set *set)
{
    json_t *shown = json_array();

    FOR_EACH (note, set->errata)
        json_array_append_new(shown, json_pack("{so so so so*}", "id", json_text(note->id),
                                               "summary", json_text(note->summary), "reference",
                                               json_text(note->reference), "lacking",
                                               json_text(note->lacking)));
    json_object_set_new(root, "errata", shown);
    json_object_set_new(root, "stale_errata", json_texts(set->stale_errata));
}

static void add_causes(json_t *root, const struct result_set *set)
{
    json_t *causes = json_array();

    FOR_EACH (cause, set->causes) {
        json_t *lists[] = {json_array(), json_array()};

        for (size_t index = 0; index < cause->failures.count; index++)
            json_array_append_new(lists[index >= cause->direct],
                                  json_text(cause->failures.items[index]->name));
        json_array_append_new(
            causes, json_pack("{so so so? so so}", "kinds", json_texts(cause->kinds), "text",
                              json_text(cause->text), "advice", json_text(cause->advice),
                              "shown_by", lists[0], "explains", lists[1]));
    }
    json_object_set_new(root, "causes", causes);
}

static void add_core(json_t *root, const struct core_profile *core)
{
    json_t *counters = json_array();
    fact_list unfit = {0};

    FOR_EACH (kernel, core->unfit)
        facts_set(&unfit, kernel->name, kernel->reason);
    json_object_set_new(root, "kernels_left_out", facts_object(unfit));
    FOR_EACH (counter, core->counters)
        json_array_append_new(counters,
                              json_pack("{si so si so}", "number", (int)counter->number, "name",
                                        json_text(counter->name), "width", (int)counter->width,
                                        "life", json_text(counter->life)));
    json_object_update_new(root, json_pack("{so so so so?}", "facts", facts_object(core->facts),
                                           "state", facts_object(core->state), "counters", counters,
                                           "no_pmu", json_text(core->no_pmu)));
}

static void add_platform(json_t *root, const struct result_set *set)
{
    json_t *cores = json_array();

    json_object_update_new(root, json_pack("{sI sI}", "run", (json_int_t)set->run, "runs",
                                           (json_int_t)set->run_count));
    add_core(root, set->cores.items);
    FOR_EACH (core, set->cores) {
        json_t *entry = json_pack("{sI so?}", "core", (json_int_t)core->number, "not_started",
                                  json_text(core->not_started));

        add_core(entry, core);
        json_array_append_new(cores, entry);
    }
    json_object_set_new(root, "cores", cores);
}

static json_t *side_value(const struct result *result)
{
    return result ? json_string(verdict_name(result->verdict)) : json_null();
}

static json_t *comparison_object(const struct comparison *comparison)
{
    json_t *summary = json_pack("{so}", "unchanged", count_value(comparison->unchanged));
    json_t *facts = json_array();
    json_t *changes = json_array();

    for (enum change_kind kind = 0; kind < CHANGE_COUNT; kind++)
        json_object_set_new(summary, change_kind_name(kind), count_value(comparison->counts[kind]));
    FOR_EACH (fact, comparison->facts)
        json_array_append_new(facts,
                              json_pack("{so so? so?}", "name", json_text(fact->name), "before",
                                        json_text(fact->before), "after", json_text(fact->after)));
    FOR_EACH (change, comparison->changes)
        json_array_append_new(changes, json_pack("{so ss so so so}", "id", json_text(change->id),
                                                 "kind", change_kind_name(change->kind), "before",
                                                 side_value(change->before), "after",
                                                 side_value(change->after), "detail",
                                                 json_text(change->detail)));
    return json_pack("{so so so so}", "old", json_text(comparison->before->name), "summary",
                     summary, "facts", facts, "changes", changes);
}

static json_t *share_object(struct share share)
{
    return json_pack("{so so}", "tested", count_value(share.tested), "total",
                     count_value(share.total));
}

/* What a report and a diff both say of the exit status. */
static void add_status(json_t *root, const struct document *document, const char *summary,
                       text_list damage)
{
    const struct status *status = &document->status;
    const struct coverage *coverage = &status->coverage;

    json_object_update_new(
        root,
        json_pack("{si ss so s{so so so} so so so}", "status", (int)status->code, "outcome",
                  status->outcome, "summary_line", json_text(summary), "tested", "events",
                  share_object(coverage->events), "counters", share_object(coverage->counters),
                  "cores", share_object(coverage->cores), "missed", json_texts(status->missed),
                  "warnings", json_texts(document->warnings), "damage", json_texts(damage)));
}

/* All but the results. */
static json_t *head_object(const struct document *document)
{
    const struct result_set *set = document->set;
    json_t *summary = json_object();
    json_t *root = json_pack("{si so}", "format", REPORT_FORMAT, "evidence",
                             json_text(core_evidence(set->cores.items)));

    json_object_update_new(root, facts_object(document->identity));
    add_status(root, document, report_summary(document), set->damage);
    for (enum verdict verdict = VERDICT_PASS; verdict < VERDICT_COUNT; verdict++)
        json_object_set_new(summary, verdict_name(verdict),
                            count_value(document->status.counts[verdict]));
    json_object_update_new(
        root, json_pack("{so so so? so? so so so}", "summary", summary, "scope",
                        json_texts(scope_terms(set->scope)), "rerun", json_text(set->rerun),
                        "rerun_past_hang", json_text(set->rerun_past_hang), "runs_merged",
                        json_texts(set->merged), "runs_left_out", json_texts(set->left_out),
                        "mended", json_texts(set->mended)));
    json_object_update_new(root, json_pack("{so sb}", "required", json_texts(set->required),
                                           "prohibited", set->prohibited));
    add_platform(root, set);
    add_errata(root, set);
    add_causes(root, set);
    if (document->comparison)
        json_object_set_new(root, "baseline", comparison_object(document->comparison));
    return root;
}

/* The page shows the first core's platform, and of a cause's failures only one and their number. */
static json_t *for_page(json_t *head)
{
    json_t *cause;
    size_t index;

    json_object_del(head, "cores");
    json_array_foreach (json_object_get(head, "causes"), index, cause) {
        json_t *direct = json_object_get(cause, "shown_by");
        size_t count =
            json_array_size(direct) + json_array_size(json_object_get(cause, "explains"));

        json_object_update_new(cause, json_pack("{sO? so}", "example", json_array_get(direct, 0),
                                                "failures", count_value(count)));
        json_object_del(cause, "shown_by");
        json_object_del(cause, "explains");
    }
    return head;
}

/* Prints `object`, without its closing brace if more is to follow, and releases it. */
static void print_object(FILE *out, json_t *object, bool embedded, bool whole)
{
    struct json_writer writer = {.embedded = embedded};

    json_put_value(&writer, NULL, object, JSON_INDENT(1));
    fwrite(writer.text, 1, writer.length - (whole ? 0 : strlen(embedded ? "}" : "\n}")), out);
    memory_free(writer.text);
}

static void print_results(FILE *out, result_list results)
{
    struct json_writer writer = {0};

    FOR_EACH (result, results) {
        json_writer_clear(&writer);
        json_put_result(&writer, result, true);
        fputs(result == results.items ? "\n  " : ",\n  ", out);
        fputs(writer.text, out);
    }
}

static void print_with_results(FILE *out, json_t *head, result_list results, bool embedded)
{
    print_object(out, embedded ? for_page(head) : head, embedded, false);
    fprintf(out, ",\n \"%s\": [", embedded ? "rows" : "results");
    (embedded ? html_rows_print : print_results)(out, results);
    fputs("\n ]\n}\n", out);
}

void report_json(FILE *out, const struct document *document)
{
    print_with_results(out, head_object(document), document->set->results, false);
}

void report_json_embedded(FILE *out, const struct document *document)
{
    print_with_results(out, head_object(document), document->set->results, true);
}

static void print_campaign(FILE *out, const struct campaign *campaign, bool embedded)
{
    json_t *root = json_pack("{si si ss so}", "format", REPORT_FORMAT, "status",
                             (int)campaign_status(campaign), "outcome", campaign_outcome(campaign),
                             "summary_line", json_text(campaign_summary(campaign)));

    json_object_update_new(root, facts_object(campaign->identity));
    print_object(out, root, embedded, false);
    fputs(",\n \"targets\": [", out);
    FOR_EACH (target, campaign->targets) {
        json_t *head = target->document
                           ? head_object(target->document)
                           : json_pack("{si so so}", "status", campaign_target_status(target),
                                       "error", json_text(target->error), "summary_line",
                                       json_text(campaign_target_summary(target)));

        fputs(target == campaign->targets.items ? "\n" : ",\n", out);
        json_object_set_new(head, "target", json_text(target->name));
        if (target->document)
            print_with_results(out, head, target->document->set->results, embedded);
        else
            print_object(out, head, embedded, true);
    }
    fputs("]\n}\n", out);
}

void campaign_json(FILE *out, const struct campaign *campaign)
{
    print_campaign(out, campaign, false);
}

void campaign_json_embedded(FILE *out, const struct campaign *campaign)
{
    print_campaign(out, campaign, true);
}

void diff_json(FILE *out, const struct document *document)
{
    const struct comparison *comparison = document->comparison;
    json_t *root =
        json_pack("{si so}", "format", REPORT_FORMAT, "new", json_text(comparison->after->name));

    add_status(root, document, diff_summary(document), changes_damage(comparison));
    json_object_update_new(root, comparison_object(comparison));
    print_object(out, root, false, true);
    fputc('\n', out);
}
