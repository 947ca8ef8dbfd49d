#include "host/report/groups.h"

#include <string.h>

#include "host/base/text.h"

struct gathering {
    group_list groups;
    json_t *places; /* of the groups, by reason */
    json_t *listed; /* each name after its group's place: every core brings the same names */
};

static void add_name(struct gathering *gathering, const char *reason, const char *name)
{
    gathering->places = gathering->places ?: json_object();
    gathering->listed = gathering->listed ?: json_object();

    group_list *groups = &gathering->groups;
    json_t *known = json_object_get(gathering->places, reason);
    size_t place = known ? (size_t)json_integer_value(known) : groups->count;

    if (place >= groups->count) {
        (LIST_ADD(*groups))->reason = reason;
        json_object_set_new_nocheck(gathering->places, reason, json_integer((json_int_t)place));
    }

    struct group *group = &groups->items[place];
    const char *key = text_format("%zu %s", place, name);

    group->count++;
    if (!json_object_get(gathering->listed, key))
        *LIST_ADD(group->names) = name;
    json_object_set_new_nocheck(gathering->listed, key, json_true());
}

static void add_result(struct gathering *gathering, const char *reason, const struct result *result)
{
    add_name(gathering, reason,
             result_is_event(result)
                 ? result->id.name
                 : text_format("%s/%s", result_id_is_metric(result->id) ? RESULT_ID_METRIC : "pmu",
                               result->id.name));
}

static group_list finish(struct gathering gathering)
{
    json_decref(gathering.places);
    json_decref(gathering.listed);
    return gathering.groups;
}

group_list groups_by_reason(const struct result_set *set, enum verdict verdict)
{
    struct gathering gathering = {0};

    FOR_EACH (result, set->results)
        if (result->verdict == verdict)
            add_result(&gathering, result->reason, result);
    return finish(gathering);
}

static const char *without_kernel(const char *reason)
{
    const char *kernel = strstr(reason, RESULT_KERNEL_WORDS);

    return kernel ? text_copy(reason, (size_t)(kernel - reason)) : reason;
}

group_list groups_of_unjudged(result_index results)
{
    struct gathering gathering = {0};

    FOR_EACH (result, results)
        if (!result_is_judged(*result))
            add_name(&gathering, without_kernel((*result)->reason), (*result)->id.name);
    return finish(gathering);
}

text_list groups_names_of_passed_events(const struct result_set *set)
{
    struct gathering gathering = {0};

    for (enum strength strength = STRENGTH_EXACT; strength > STRENGTH_NONE; strength--)
        FOR_EACH (result, set->results)
            if (result_is_event(result) && result->verdict == VERDICT_PASS &&
                result->strength == strength)
                add_result(&gathering, "", result);

    group_list groups = finish(gathering);
    return groups.count ? groups.items->names : (text_list){0};
}

group_list groups_of_results(result_index results, bool cores)
{
    struct gathering gathering = {0};

    FOR_EACH (each, results) {
        struct result_id id = (*each)->id;
        const char *core = cores ? text_format("cpu%u", id.core) : "*";
        const char *name = cores ? (*each)->name : id.name;

        if (result_id_has_counter(id))
            name = text_format("pmu/*/%s/%s", id.counter, core);
        else if (result_id_is_metric(id))
            name = (*each)->name;
        else if (id.counter)
            name = text_format("pmu/%s/*%s%s", id.name, cores ? "/" : "", cores ? core : "");
        add_name(&gathering, (*each)->reason, name);
    }
    return finish(gathering);
}

group_list groups_by_erratum(const struct result_set *set)
{
    struct gathering gathering = {0};

    FOR_EACH (use, set->errata) {
        const char *heading = text_format("%s: %s", use->id, use->summary);

        FOR_EACH (result, set->results)
            FOR_EACH (id, result->errata)
                if (result->verdict == VERDICT_KNOWN && strcmp(*id, use->id) == 0)
                    add_result(&gathering, heading, result);
    }
    return finish(gathering);
}

group_list groups_of_passed_checks(const struct result_set *set)
{
    struct gathering gathering = {0};

    FOR_EACH (result, set->results)
        if (!result_is_event(result) && !result_id_is_metric(result->id) &&
            result->verdict == VERDICT_PASS)
            add_result(&gathering, "", result);
    return finish(gathering);
}

group_list groups_of_notes(const struct result_set *set)
{
    struct gathering gathering = {0};

    FOR_EACH (result, set->results)
        if (!result_is_event(result) && result->verdict == VERDICT_PASS)
            FOR_EACH (choice, result->choices)
                add_result(&gathering, text_format("pmu/%s: %s", result->id.name, *choice), result);
    return finish(gathering);
}

group_list groups_of_unfit_kernels(const struct result_set *set)
{
    struct gathering gathering = {0};

    FOR_EACH (core, set->cores)
        FOR_EACH (unfit, core->unfit)
            add_name(&gathering, unfit->reason, unfit->name);
    return finish(gathering);
}
