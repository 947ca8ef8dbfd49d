#include "host/judge/commands.h"

#include <string.h>

#include "host/base/text.h"
#include "host/results/generated.h"
#include "host/scope/terms.h"

static const char *form_of(fact_list facts)
{
    const char *form = facts_get(facts, LOG_FORM_FACT);

    return form && !strchr(form, '/') ? form : "bin";
}

/*
 * The log of an image that `make` built names no command, so the report offers one that packs an
 * image.
 */
static const char *command_with(struct command_style style, fact_list facts, const char *words,
                                const char *stem)
{
    const char *run = facts_get(facts, "run");
    const char *pack = facts_get(facts, "pack");

    if (run)
        return text_format("%s %s%s%s", style.program, run, style.options, words);
    if (!pack)
        pack = text_format("pack %s", text_shell_word(facts_get(facts, "image") ?: "IMAGE"));
    return text_format("%s %s%s -o %s", style.program, pack, words,
                       text_shell_word(text_format("%s.%s", stem, form_of(facts))));
}

static const char *command_for(struct command_style style, fact_list facts, const char *glob,
                               const char *generated)
{
    return command_with(style, facts, text_format("%s --only %s", generated, text_shell_word(glob)),
                        "repeat");
}

const char *command_to_repeat(struct command_style style, fact_list facts,
                              const struct result *result)
{
    const char *glob = result->whole_step ? result_id_step_glob(result->id) : result->name;
    const char *generated = facts_get(facts, LOG_GENERATED_FACT);

    if (result_id_is_check(result->id, CHECK_AGREEMENT) && result->observations.count)
        glob = result_id_text(result_miscounted_event(result, result->observations.items));
    return command_for(style, facts, glob, generated && generated_bear_on(result) ? generated : "");
}

const char *command_to_run_sequence(struct command_style style, fact_list facts,
                                    const struct result *result)
{
    return command_for(style, facts, result->name,
                       text_format(" --sequence %s", text_shell_word(result->sequence->recipe)));
}

static bool lacks_results(const struct log_run *run)
{
    FOR_EACH (core, run->cores)
        if (!(*core)->checks_whole || !(*core)->events_whole)
            return true;
    return false;
}

/* Each shard is resumed by itself, so only the logs of the first damaged one are named. */
static const char *resume_words(const struct run_group *group, const struct log_run *damaged)
{
    const char *shard = facts_get(damaged->facts, "shard");
    text_list words = {0};

    if (shard)
        *LIST_ADD(words) = text_format(" --shard %s", text_shell_word(shard));
    FOR_EACH (each, group->runs)
        if (strcmp(facts_get(each->run->facts, "shard") ?: "", shard ?: "") == 0)
            text_add_once(&words,
                          text_format(" --resume %s", text_shell_word(each->run->path ?: "-")));
    return text_join(words, "");
}

const char *command_to_resume(struct command_style style, const struct run_group *group,
                              bool past_hang)
{
    const struct log_run *damaged = runs_unfinished(group);

    if (!damaged || !lacks_results(damaged) || !damaged->cores.items[0]->context_whole ||
        (past_hang && !log_stop_can_be_passed(damaged)))
        return NULL;
    return command_with(style, damaged->facts,
                        text_format("%s%s%s%s", facts_get(damaged->facts, LOG_GENERATED_FACT) ?: "",
                                    scope_glob_words(scope_first_list(damaged->scope)),
                                    resume_words(group, damaged), past_hang ? " --hung" : ""),
                        "missing");
}
