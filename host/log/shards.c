#include "host/log/shards.h"

#include <string.h>

#include "host/base/shard.h"
#include "host/base/text.h"

/* Facts without which results cannot stand in one report. Others are dropped where they differ. */
static const char *const shared_facts[] = {"image", "version", "cpu",      "mode",
                                           "table", "driver",  "evidence", "fault"};

struct merger {
    struct log *merged;
    const struct log *model; /* the first shard that knows all its facts, or else the first */
    uint32_t count;
    const struct log *by_number[SHARDS_MAX + 1];
    struct error *error;
};

static bool agrees(const struct merger *merger, const struct log *log, const char *name,
                   const char *meaning)
{
    const char *own = facts_get(log->facts, name);
    const char *usual = facts_get(merger->model->facts, name);

    if ((!own && !log->context_whole) || (!usual && !merger->model->context_whole) ||
        strcmp(own ?: "", usual ?: "") == 0)
        return true;
    return FAIL(merger->error, "%s is a shard of another run than %s: its %s is %s, not %s%s",
                log->path, merger->model->path, name, own ?: "not given", usual ?: "absent",
                meaning);
}

static bool belongs(const struct merger *merger, const struct log *log)
{
    for (size_t index = 0; index < COUNT_OF(shared_facts); index++)
        if (!agrees(merger, log, shared_facts[index], ""))
            return false;
    return agrees(merger, log, "plan", "; all need the same image, tables and options");
}

static bool seat(struct merger *merger, const struct log *log)
{
    struct shard shard;

    FOR_EACH (text, log->damage)
        *LIST_ADD(merger->merged->damage) = text_format("%s: %s", log->path, *text);
    if (!shard_parse(facts_get(log->facts, "shard"), &shard, merger->error))
        return FAIL(merger->error, "%s: %s", log->path, merger->error->message);
    if (!shard.count)
        return !log->context_whole ||
               FAIL(merger->error, "%s is not a shard: only the logs of --shard can be merged",
                    log->path);
    if (merger->count && shard.count != merger->count)
        return FAIL(merger->error, "%s is shard %s, but %s is one of %u", log->path,
                    shard_text(shard), merger->model->path, merger->count);
    if (merger->by_number[shard.number])
        return FAIL(merger->error, "shard %s is repeated, in %s and %s: give one of them",
                    shard_text(shard), merger->by_number[shard.number]->path, log->path);
    merger->count = shard.count;
    merger->by_number[shard.number] = log;
    if (!merger->model || (!merger->model->context_whole && log->context_whole))
        merger->model = log;
    return true;
}

static bool varies(const struct log *merged, const struct fact *fact)
{
    FOR_EACH (log, merged->shards) {
        const char *own = facts_get(log->facts, fact->name);

        if (own ? strcmp(own, fact->value) != 0 : log->context_whole)
            return true;
    }
    return false;
}

/* Each selection ends with its --shard. */
static void merge_facts(const struct log *model, struct log *merged)
{
    FOR_EACH (fact, model->facts) {
        const char *option = strstr(fact->value, " --shard ");

        if (strcmp(fact->name, "selection") == 0 && option) {
            if (option != fact->value)
                facts_set(&merged->facts, fact->name,
                          text_copy(fact->value, (size_t)(option - fact->value)));
        } else if (strcmp(fact->name, "shard") != 0 && !varies(merged, fact)) {
            facts_set(&merged->facts, fact->name, fact->value);
        }
    }
}

static void add_unfit(struct log *merged, const struct log_unfit *unfit)
{
    FOR_EACH (other, merged->unfit)
        if (strcmp(other->name, unfit->name) == 0)
            return;
    *LIST_ADD(merged->unfit) = *unfit;
}

static void gather(const struct merger *merger, uint32_t number)
{
    const struct log *log = merger->by_number[number];
    struct log *merged = merger->merged;

    if (!log) {
        *LIST_ADD(merged->damage) = text_format("shard %u/%u is missing", number, merger->count);
        return;
    }
    *LIST_ADD(merged->shards) = *log;
    merged->no_pmu = merged->no_pmu ?: log->no_pmu;
    merged->misfit = merged->misfit ?: log->misfit;
    FOR_EACH (unfit, log->unfit)
        add_unfit(merged, unfit);
}

bool shards_merge(log_list logs, struct log *merged, struct error *error)
{
    struct merger merger = {.merged = merged, .error = error};

    *merged = (struct log){.run = 1, .run_count = 1};
    FOR_EACH (log, logs)
        if (!seat(&merger, log))
            return false;
    if (!merger.model)
        return true;
    for (uint32_t number = 1; number <= merger.count; number++)
        gather(&merger, number);
    FOR_EACH (log, merged->shards)
        if (!belongs(&merger, log))
            return false;
    merge_facts(merger.model, merged);
    merged->state = merger.model->state;
    merged->counters = merger.model->counters;
    merged->core = merger.model->core;
    merged->no_core = merger.model->no_core;
    merged->next_core = merger.model->next_core;
    return true;
}
