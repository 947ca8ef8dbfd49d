#include "host/log/shards.h"

#include <string.h>

#include "host/base/shard.h"
#include "host/base/text.h"
#include "host/log/cores.h"
#include "host/log/kinship.h"

struct merger {
    struct log *merged;
    const struct log *model; /* the first shard that knows all its facts, or else the first */
    uint32_t count;
    const struct log *by_number[SHARDS_MAX + 1];
    struct error *error;
};

/* Every pair is compared, since a core may have started in only some of the shards. */
static bool belongs(const struct merger *merger, const struct log *log)
{
    for (const struct log *other = merger->merged->shards.items; other < log; other++) {
        const char *plan = kinship_of_fact(log, other, "plan");
        const char *difference = kinship_of_platform(log, other) ?: kinship_of_cores(log, other);

        if (!difference && plan)
            difference = text_format("%s; all need the same image, tables and options", plan);
        if (difference)
            return FAIL(merger->error, "%s is a shard of another run than %s: %s", log->path,
                        other->path, difference);
    }
    return true;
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

static bool varies(const struct log *merged, uint32_t number, const struct fact *fact)
{
    FOR_EACH (log, merged->shards) {
        const struct log *core = log_core(log, number);
        const char *own = core ? facts_get(core->facts, fact->name) : NULL;

        if (own ? strcmp(own, fact->value) != 0 : core && core->context_whole && !core->no_core)
            return true;
    }
    return false;
}

/* A core's facts, less those in which the shards differ. Each selection ends with its --shard. */
static fact_list common_facts(const struct log *merged, const struct log *core)
{
    fact_list facts = {0};

    FOR_EACH (fact, core->facts) {
        const char *option = strstr(fact->value, " --shard ");

        if (strcmp(fact->name, "selection") == 0 && option) {
            if (option != fact->value)
                facts_set(&facts, fact->name,
                          text_copy(fact->value, (size_t)(option - fact->value)));
        } else if (strcmp(fact->name, "shard") != 0 && !varies(merged, core->core, fact)) {
            facts_set(&facts, fact->name, fact->value);
        }
    }
    return facts;
}

static void merge_cores(const struct log *model, struct log *merged)
{
    struct log *last = merged;

    merged->facts = common_facts(merged, model);
    merged->state = model->state;
    merged->counters = model->counters;
    merged->core = model->core;
    merged->no_core = model->no_core;
    FOR_EACH_CORE (core, model->next_core) {
        last = last->next_core = memory_allocate(sizeof(*last));
        *last = *core;
        last->facts = common_facts(merged, core);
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
    merge_cores(merger.model, merged);
    return true;
}
