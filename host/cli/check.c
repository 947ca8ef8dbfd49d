#include <string.h>

#include "host/base/shard.h"
#include "host/base/text.h"
#include "host/cli/commands.h"
#include "host/cli/judging.h"
#include "host/cli/saved.h"
#include "host/log/shards.h"

static bool is_the_shard(const struct options *options, const struct log *log, struct error *error)
{
    const char *own = facts_get(log->facts, "shard");
    struct shard wanted;

    if (!shard_parse(option_value(options, OPTION_SHARD), &wanted, error))
        return false;
    if (options->operands.count > 1)
        return FAIL(error, "--shard judges one log alone; leave it out to merge");
    return (own ? strcmp(own, shard_text(wanted)) == 0 : !log->context_whole) ||
           FAIL(error, "%s is not shard %s", log->path, shard_text(wanted));
}

/* A pattern such as *.log may find one shard of many, and that must not pass for the whole. */
static bool load_logs(const struct options *options, size_t run, struct log *log,
                      struct error *error)
{
    log_list logs = {0};

    FOR_EACH (path, options->operands) {
        if (!log_load(*path, run, log, error))
            return false;
        *LIST_ADD(logs) = *log;
    }
    if (option_value(options, OPTION_SHARD))
        return is_the_shard(options, log, error);
    return (logs.count == 1 && !facts_get(log->facts, "shard")) || shards_merge(logs, log, error);
}

/* Apart from "selection", which is what the image ran. */
static void note_globs(const char *globs, struct log *log)
{
    for (struct log *core = log; core && *globs; core = core->next_core) {
        facts_set(&core->facts, "narrowed", "yes");
        facts_set(&core->facts, "checked", text_trim(globs));
    }
}

enum exit_status command_check(const struct options *options, struct error *error)
{
    struct judging judging;
    struct log log = {0};
    size_t run;

    if (!judging_prepare(options, &judging, error) || !saved_run_number(options, &run, error) ||
        !load_logs(options, run, &log, error))
        return EXIT_MISUSE;
    if (!log.run_count && options->operands.count == 1)
        *LIST_ADD(log.damage) =
            "a log is the console's text, plain or in gzip: unpack any other archive, and give a "
            "JSON report to `pmuvet diff`";
    note_globs(options_words(options, OPTIONS_OF_GLOBS), &log);
    judging.log_path = log.path;
    judging.request.only = options->values[OPTION_ONLY];
    judging.request.skip = options->values[OPTION_SKIP];
    return judging_finish(&judging, &log, error);
}
