#include "tests/target/select.h"

#include "arch/bits.h"
#include "tests/target/session.h"
#include "wire/format.h"
#include "wire/glob.h"

enum answer {
    NO_GLOBS,
    NO_MATCH,
    MATCH
};

static enum answer ask_list(struct plan_list globs, const char *text)
{
    enum answer answer = globs.count ? NO_MATCH : NO_GLOBS;

    while (globs.count && answer != MATCH)
        if (glob_matches(plan_take_text(&globs), text))
            answer = MATCH;
    return answer;
}

/* Looks at each boot argument that starts with `key`. */
static enum answer ask_arguments(const char *key, const char *id, const char *name)
{
    enum answer answer = NO_GLOBS;

    for (const char *word = session.platform->arguments, *end; *word; word = end + (*end != 0)) {
        const char *rest = key;

        for (end = word; *end && *end != ' ';)
            end++;
        for (; *rest && *word == *rest; word++)
            rest++;
        if (*rest)
            continue;
        if (glob_prefix_matches(word, (size_t)(end - word), id) ||
            glob_prefix_matches(word, (size_t)(end - word), name))
            return MATCH;
        answer = NO_MATCH;
    }
    return answer;
}

static bool arguments_allow(const char *id, const char *name)
{
    return ask_arguments("pmuvet.only=", id, name) != NO_MATCH &&
           ask_arguments("pmuvet.skip=", id, name) != MATCH;
}

__attribute__((noinline)) static bool globs_allow_check(const char *name, const char *counter)
{
    const struct plan *plan = session.platform->plan;
    char id[64];

    format_text(id, sizeof(id), "pmu/%s/%s/cpu%u", name, counter, session.platform->core);
    return ask_list(plan->only, id) != NO_MATCH && ask_list(plan->skip, id) != MATCH &&
           arguments_allow(id, id);
}

bool select_check(const char *name, const char *counter)
{
    const struct plan *plan = session.platform->plan;

    return (!plan->only.count && !plan->skip.count && !*session.platform->arguments) ||
           globs_allow_check(name, counter);
}

bool select_event(const char *name)
{
    char id[160];

    return !*session.platform->arguments ||
           arguments_allow(
               format_text(id, sizeof(id), "event/%s/cpu%u", name, session.platform->core), name);
}

bool select_event_here(const char *name)
{
    const struct plan *plan = session.platform->plan;
    char id[160];

    format_text(id, sizeof(id), "event/%s/cpu%u", name, session.platform->core);
    return (ask_list(plan->only, id) != NO_MATCH || ask_list(plan->only, name) == MATCH) &&
           ask_list(plan->skip, id) != MATCH && ask_list(plan->skip, name) != MATCH;
}

bool select_core(uint32_t core)
{
    struct plan_list wanted = session.platform->plan->cores;
    char number[12];

    format_text(number, sizeof(number), "%u", core);

    const char *name = core == session.platform->core ? PLAN_BOOT_CORE : number;
    return (ask_list(wanted, number) != NO_MATCH || ask_list(wanted, name) == MATCH) &&
           ask_arguments("pmuvet.cores=", number, name) != NO_MATCH;
}

uint64_t select_counters(void)
{
    struct plan_list wanted = session.platform->plan->counters;
    uint64_t counters = 0;
    char number[4];

    FOR_EACH_BIT (counter, session.inventory.present)
        if (ask_list(wanted, session.inventory.counters[counter].name) != NO_MATCH ||
            ask_list(wanted, format_text(number, sizeof(number), "%u", counter)) == MATCH)
            counters |= BIT(counter);
    return counters;
}
