#include "host/diff/comparison.h"

#include <math.h>
#include <string.h>

#include "host/base/text.h"
#include "wire/glob.h"

/* A count that is not exact has moved if it differs by this share, and by so many a pass. */
#define MOVED_SHARE    0.25
#define MOVED_PER_PASS 0.25

static bool settle(struct change *change, enum change_kind kind, const char *detail)
{
    change->kind = kind;
    change->detail = detail;
    return true;
}

static bool compare_breaks(struct change *change)
{
    fact_list before = change->before->broken;
    fact_list after = change->after->broken;
    enum change_kind worse =
        change->after->verdict == VERDICT_FAIL ? CHANGE_REGRESSION : CHANGE_OTHER;

    FOR_EACH (broken, after)
        if (!facts_get(before, broken->name))
            return settle(change, worse,
                          text_format("%s is now wrong too: %s", broken->name, broken->value));

    /* An event has an observation for each group of counters that agreed, which noise may split. */
    if (!change->after->event && change->after->broken_count > change->before->broken_count)
        return settle(change, worse,
                      text_format("%zu statements are now wrong, not %zu",
                                  change->after->broken_count, change->before->broken_count));
    FOR_EACH (broken, before) {
        const char *now = facts_get(after, broken->name);

        if (!now || strcmp(now, broken->value) != 0)
            return settle(change, CHANGE_OTHER,
                          text_format("%s was %s, and is now %s", broken->name, broken->value,
                                      now ?: "not wrong"));
    }
    return false;
}

static bool has_moved(double before, double after)
{
    double distance = fabs(after - before);

    return distance >= MOVED_PER_PASS && distance >= MOVED_SHARE * fmax(fabs(before), fabs(after));
}

/* Counters that disagree give a kernel several rates, so one that is near is enough. */
static bool compare_rates(struct change *change)
{
    FOR_EACH (after, change->after->rates) {
        const struct snapshot_rate *same = NULL;
        bool moved = true;

        FOR_EACH (before, change->before->rates) {
            if (strcmp(before->kernel, after->kernel) == 0) {
                same = before;
                moved &= has_moved(before->per_pass, after->per_pass);
            }
        }
        if (same && moved)
            return settle(change, CHANGE_OTHER,
                          text_format("kernel %s counted %.6g a pass, and now %.6g", after->kernel,
                                      same->per_pass, after->per_pass));
    }
    return false;
}

static bool compare_alike(struct change *change)
{
    const struct snapshot_entry *before = change->before;
    const struct snapshot_entry *after = change->after;

    if (compare_breaks(change))
        return true;
    if (strcmp(before->strength, after->strength) != 0)
        return settle(change, CHANGE_OTHER, after->reason);
    if (strcmp(before->choices, after->choices) != 0)
        return settle(
            change, CHANGE_OTHER,
            text_format("was \"%s\", and is now \"%s\"", before->choices, after->choices));
    return compare_rates(change);
}

/* A failure that goes unjudged has left the count of failures, but has not been mended. */
static enum change_kind kind_of(enum verdict before, enum verdict after)
{
    bool lost = before <= VERDICT_KNOWN && after > VERDICT_KNOWN;

    if (after == VERDICT_FAIL || before == VERDICT_PASS || lost)
        return CHANGE_REGRESSION;
    return after == VERDICT_PASS ? CHANGE_IMPROVEMENT : CHANGE_OTHER;
}

static bool is_hidden(const struct snapshot *snapshot, const struct snapshot_entry *entry)
{
    return snapshot->damage.count && (!entry || entry->verdict == VERDICT_UNCHECKED);
}

/* The host adds these only where something is wrong. */
static bool is_complaint(const char *id)
{
    return glob_matches("pmu/event-agreement/*", id) || glob_matches("pmu/core-starts/*", id);
}

/* Returns false if nothing has changed. */
static bool classify(const struct comparison *comparison, struct change *change)
{
    const struct snapshot_entry *before = change->before;
    const struct snapshot_entry *after = change->after;

    if (is_hidden(&comparison->before, before) || is_hidden(&comparison->after, after))
        return settle(change, CHANGE_UNKNOWN, "its records may be among those that were lost");
    if (!after && is_complaint(before->id))
        return settle(change, CHANGE_OTHER, "nothing shows it now");
    if (!after)
        return settle(change, CHANGE_REGRESSION, "it has vanished");
    if (!before)
        return settle(change, after->verdict == VERDICT_FAIL ? CHANGE_REGRESSION : CHANGE_NEW,
                      after->reason);
    if (before->verdict != after->verdict)
        return settle(change, kind_of(before->verdict, after->verdict), after->reason);
    return compare_alike(change);
}

static void add(struct comparison *comparison, struct change change)
{
    if ((!change.before || change.before->left_out) && (!change.after || change.after->left_out))
        return;
    if (classify(comparison, &change)) {
        *LIST_ADD(comparison->changes) = change;
        comparison->counts[change.kind]++;
    } else {
        comparison->unchanged++;
    }
}

static const char *core_of(const char *id)
{
    return strrchr(id, '/') ?: "";
}

static bool has_one_core(const struct snapshot *snapshot)
{
    FOR_EACH (entry, snapshot->entries)
        if (strcmp(core_of(entry->id), core_of(snapshot->entries.items->id)) != 0)
            return false;
    return true;
}

/* Two runs of one core each are compared whatever the cores' numbers. */
static const char *key_of(const struct snapshot_entry *entry, bool any_core)
{
    const char *core = core_of(entry->id);
    bool drop = any_core && strncmp(core, "/cpu", strlen("/cpu")) == 0;

    return text_printable(text_copy(entry->id, strlen(entry->id) - (drop ? strlen(core) : 0)));
}

/* The places of a side's entries, listed by key, with the first of each list last. */
static json_t *places_of(const struct snapshot *snapshot, bool any_core)
{
    json_t *places = json_object();

    for (size_t index = snapshot->entries.count; index-- > 0;) {
        const char *key = key_of(&snapshot->entries.items[index], any_core);

        if (!json_object_get(places, key))
            json_object_set_new(places, key, json_array());
        json_array_append_new(json_object_get(places, key), json_integer((json_int_t)index));
    }
    return places;
}

/* Results that share an id are paired in their order. */
static void compare_entries(struct comparison *comparison)
{
    const struct snapshot_entry *old = comparison->before.entries.items;
    bool any_core = has_one_core(&comparison->before) && has_one_core(&comparison->after);
    bool *matched = memory_allocate(comparison->before.entries.count);
    json_t *places = places_of(&comparison->before, any_core);

    FOR_EACH (entry, comparison->after.entries) {
        json_t *left = json_object_get(places, key_of(entry, any_core));
        json_t *place = json_array_get(left, json_array_size(left) - 1);
        struct change change = {.id = entry->id, .after = entry};

        if (place) {
            change.before = &old[json_integer_value(place)];
            matched[json_integer_value(place)] = true;
            json_array_remove(left, json_array_size(left) - 1);
        }
        add(comparison, change);
    }
    FOR_EACH (entry, comparison->before.entries)
        if (!matched[entry - old])
            add(comparison, (struct change){.id = entry->id, .before = entry});
    json_decref(places);
}

static void compare_facts(struct comparison *comparison)
{
    FOR_EACH (fact, comparison->before.facts) {
        const char *now = facts_get(comparison->after.facts, fact->name);

        if (!now || strcmp(now, fact->value) != 0)
            *LIST_ADD(comparison->facts) = (struct fact_change){fact->name, fact->value, now};
    }
    FOR_EACH (fact, comparison->after.facts)
        if (!facts_get(comparison->before.facts, fact->name))
            *LIST_ADD(comparison->facts) = (struct fact_change){fact->name, NULL, fact->value};
}

struct comparison compare(struct snapshot before, struct snapshot after)
{
    struct comparison comparison = {.before = before, .after = after, .outcome = "NO REGRESSION"};

    compare_entries(&comparison);
    compare_facts(&comparison);
    if (comparison.counts[CHANGE_REGRESSION]) {
        comparison.status = EXIT_FAILED;
        comparison.outcome = "REGRESSED";
    } else if (before.damage.count || after.damage.count) {
        comparison.status = EXIT_DAMAGED;
        comparison.outcome = "INCOMPLETE, try again";
    } else if (after.nothing_judged) {
        comparison.status = EXIT_NOTHING_JUDGED;
        comparison.outcome = "NOTHING COULD BE JUDGED";
    }
    return comparison;
}

static const char *extent_text(const char *shard)
{
    return shard ? text_format("shard %s", shard) : "a whole run";
}

bool comparison_check_shards(const char *before, const char *after, struct error *error)
{
    return strcmp(before ?: "", after ?: "") == 0 ||
           FAIL(error,
                "%s cannot be compared with %s: merge the shards' logs, as in `pmuvet check LOG... "
                "--baseline OLD`",
                extent_text(after), extent_text(before));
}

bool comparison_is_fair(const struct snapshot *before, const struct snapshot *after,
                        struct error *error)
{
    const char *old = facts_get(before->facts, "shard");
    const char *new = facts_get(after->facts, "shard");

    return (!old && before->damage.count) || (!new && after->damage.count) ||
           comparison_check_shards(old, new, error);
}
