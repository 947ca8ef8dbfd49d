/*
 * `--shard K/N`, on `run` or `pack`, keeps every Nth event of the table and every Nth check of the
 * image, starting with the Kth. N is at most 256. Globs and `--resume` move nothing to another
 * shard. A shard also measures the events that its own events' relations name, and each is judged
 * alone, so no count is held against one from another machine.
 *
 * `check` merges the logs, given in any order. The verdicts are those of one whole run, though an
 * event that depends on what the caches held before may pass in one and be `unchecked` in the
 * other: so make a baseline with the same N. A counter that several shards accuse has one
 * `pmu/event-agreement` result with all their observations.
 */
#include "tests/target/select.h"

#include "arch/bits.h"
#include "tests/target/output.h"
#include "tests/target/session.h"
#include "wire/glob.h"

#define ARGUMENT_PREFIX "pmuvet."
#define ARGUMENTS_SIZE  512
#define ID_SIZE         160

/* The boot arguments that start with ARGUMENT_PREFIX, as terms. */
static struct {
    bool read;
    bool too_long;
    struct scope scope;
    char terms[ARGUMENTS_SIZE];
} arguments;

static void read_arguments(const char *next)
{
    size_t size = 0;

    for (const char *end; *next; next = end + (*end != '\0')) {
        const char *term = scope_value(next, ARGUMENT_PREFIX);

        for (end = next; *end && *end != ' ';)
            end++;
        if (!term)
            continue;
        if (size + (size_t)(end - term) >= ARGUMENTS_SIZE) {
            arguments.too_long = true;
            return;
        }
        while (term < end)
            arguments.terms[size++] = *term++;
        size++;
        arguments.scope.count++;
    }
}

struct scope select_arguments(void)
{
    if (!arguments.read) {
        arguments.read = true;
        arguments.scope.terms = arguments.terms;
        read_arguments(session.platform->arguments);
    }
    return arguments.scope;
}

static void output_terms(struct scope scope)
{
    while (scope.count)
        output("scope %s", scope_take(&scope));
}

void select_output_scope(void)
{
    output_terms(session.platform->plan->scope);
    if (select_arguments().count)
        output("scope " SCOPE_AND);
    output_terms(select_arguments());
}

__attribute__((noinline)) static bool has_id(struct result_id id)
{
    const struct plan *plan = session.platform->plan;
    const char *event = id.counter ? NULL : id.name;
    char text[ID_SIZE];

    result_id_format(text, sizeof(text), id);
    return scope_has_id(plan->scope, text, event) &&
           scope_has_id(select_arguments(), text, event) &&
           scope_has_id(plan->remainder, text, NULL);
}

/*
 * A check's name most often settles all its results, which spares a simulator the making and
 * matching of each id. A small image holds only the checks that are wanted, and has no room for
 * this.
 */
static enum glob_reach reach_of(const char *name)
{
#ifdef IMAGE_IS_SMALL
    (void)name;
    return GLOB_SOME;
#else
    static const char *last_name;
    static enum glob_reach reach;
    const struct plan *plan = session.platform->plan;
    const struct scope scopes[] = {plan->scope, select_arguments(), plan->remainder};
    char start[ID_SIZE];

    if (name == last_name)
        return reach;
    last_name = name;
    reach = GLOB_ALL;
    format_text(start, sizeof(start), "pmu/%s/", name);
    for (size_t index = 0; index < sizeof(scopes) / sizeof(scopes[0]); index++) {
        enum glob_reach own = scope_reach(scopes[index], start);

        reach = own < reach ? own : reach;
    }
    return reach;
#endif
}

/* Apart, so that a run of everything has no registers to save. */
__attribute__((noinline)) static bool is_in_scope(const char *name, const char *counter)
{
    struct result_id id = {name, counter, session.platform->core};
    enum glob_reach reach = counter && !result_id_is_metric(id) ? reach_of(name) : GLOB_SOME;

    return reach == GLOB_SOME ? has_id(id) : reach == GLOB_ALL;
}

bool select_check(const char *name, const char *counter)
{
    const struct plan *plan = session.platform->plan;

    if (!(plan->scope.count || plan->remainder.count || *session.platform->arguments))
        return true;
    return is_in_scope(name, counter);
}

bool select_event(const char *name)
{
    return select_check(name, NULL);
}

bool select_core(uint32_t core)
{
    bool boots = core == session.platform->core;

    return scope_has_core(session.platform->plan->scope, core, boots) &&
           scope_has_core(select_arguments(), core, boots);
}

static uint64_t counters_in(struct scope scope, uint64_t counters)
{
    uint64_t chosen = scope.count ? 0 : counters;

    FOR_EACH_BIT (counter, counters & ~chosen)
        if (scope_has_counter(scope, session.inventory.counters[counter].name, counter))
            chosen |= BIT(counter);
    return chosen;
}

uint64_t select_counters(uint64_t counters)
{
    return counters_in(select_arguments(), counters_in(session.platform->plan->scope, counters));
}

/* The first term that is of no known kind, or that names a counter which the PMU lacks. */
static const char *find_stranger(struct scope scope)
{
    uint64_t known = session.inventory.present | session.inventory.withheld;

    while (scope.count) {
        const char *term = scope_take(&scope);

        if (scope_value(term, SCOPE_COUNTER)
                ? !counters_in((struct scope){1, term}, known)
                : !scope_is_choice(term) && !scope_value(term, SCOPE_AND))
            return term;
    }
    return NULL;
}

const char *select_misfit(void)
{
    static char text[ID_SIZE];
    const char *planned = find_stranger(session.platform->plan->scope);
    const char *argument = find_stranger(select_arguments());

    if (planned)
        return format_text(text, sizeof(text), "--counter names %s, which this PMU does not have",
                           scope_value(planned, SCOPE_COUNTER));
    if (argument)
        return format_text(text, sizeof(text),
                           "the boot argument " ARGUMENT_PREFIX "%s names no option or no counter",
                           argument);
    return arguments.too_long ? "the boot arguments for pmuvet are longer than 512 bytes" : NULL;
}
