#include "host/judge/symptoms.h"

#include <string.h>

#include "host/base/text.h"
#include "host/results/promises.h"
#include "wire/glob.h"

typedef void entry_reader(const struct fields *fields, struct symptom_table *table);

const struct cause_kind *symptoms_kind(const struct symptom_table *table, const char *name)
{
    FOR_EACH (kind, table->kinds)
        if (strcmp(kind->name, name) == 0)
            return kind;
    return NULL;
}

static void read_kind(const struct fields *fields, struct symptom_table *table)
{
    *LIST_ADD(table->kinds) =
        (struct cause_kind){fields_required(fields, "Kind"), fields_required(fields, "Try"),
                            fields_texts(fields, "Usual")};
}

static enum miscount read_miscount(const struct fields *fields)
{
    const char *name = fields_text(fields, "Events") ?: "";

    for (enum miscount miscount = 0; miscount < MISCOUNT_COUNT; miscount++)
        if (strcmp(name, miscount_name(miscount)) == 0)
            return miscount;
    fields_refuse(fields, "Events cannot be \"%s\"", name);
    return MISCOUNT_NONE;
}

static int read_direction(const struct fields *fields)
{
    const char *name = fields_text(fields, "Direction") ?: "";
    int direction = (strcmp(name, "high") == 0) - (strcmp(name, "low") == 0);

    if (*name && !direction)
        fields_refuse(fields, "Direction is high or low, not \"%s\"", name);
    return direction;
}

static void read_symptom(const struct fields *fields, struct symptom_table *table)
{
    struct symptom symptom = {.kinds = fields_texts(fields, "Kinds"),
                              .says = fields_required(fields, "Says"),
                              .spreads = fields_flag(fields, "Spreads"),
                              .miscount = read_miscount(fields),
                              .checks = fields_texts(fields, "Checks"),
                              .family = fields_text(fields, "Family"),
                              .what = fields_texts(fields, "What"),
                              .expected = fields_text(fields, "Expected"),
                              .measured = fields_text(fields, "Measured"),
                              .direction = read_direction(fields),
                              .one_bit = fields_flag(fields, "OneBit")};

    FOR_EACH (name, symptom.kinds) {
        const struct cause_kind *kind = symptoms_kind(table, *name);

        if (!kind)
            fields_refuse(fields, "kinds.json has no kind \"%s\"", *name);
        else if (!symptom.advice)
            symptom.advice = kind->advice;
    }
    if (!symptom.kinds.count || !symptom.checks.count == !symptom.miscount)
        fields_refuse(fields, "it needs Kinds, and either Checks or Events");
    *LIST_ADD(table->symptoms) = symptom;
}

static bool read_file(const char *name, const char *keys, entry_reader *read,
                      struct symptom_table *table, struct error *error)
{
    const char *path = text_format("%s/causes/%s", file_shipped("events"), name);
    struct error mistake = {0};
    json_t *root;

    if (!json_shipped_load(path, &root, error))
        return false;
    for (size_t index = 0; index < json_array_size(root); index++) {
        struct fields fields =
            fields_open(json_array_get(root, index), text_format("%s: entry %zu", path, index + 1),
                        keys, &mistake);

        read(&fields, table);
        if (mistake.message)
            return FAIL(error, "%s", mistake.message);
    }
    return true;
}

bool symptoms_load(struct symptom_table *table, struct error *error)
{
    *table = (struct symptom_table){0};
    return read_file("kinds.json", "Kind Try Usual", read_kind, table, error) &&
           read_file(
               "symptoms.json",
               "Kinds Says Spreads Events Checks Family What Expected Measured Direction OneBit",
               read_symptom, table, error);
}

static bool any_matches(text_list globs, const char *text)
{
    FOR_EACH (glob, globs)
        if (glob_matches(*glob, text))
            return true;
    return false;
}

bool symptom_names_check(const struct symptom *symptom, const char *check)
{
    return any_matches(symptom->checks, check);
}

static bool has_one_bit(const char *text)
{
    uint64_t value;

    return text_to_number(text, &value) && __builtin_popcountll(value) == 1;
}

static bool fits_observation(const struct symptom *symptom, const struct observation *observation)
{
    /* A broken promise is a legal choice, and so no sign of the fault that its check looks for. */
    if (strcmp(observation->what, PROMISE_WHAT) == 0)
        return text_listed(symptom->what, PROMISE_WHAT);
    return !observation->held &&
           (!symptom->what.count || any_matches(symptom->what, observation->what)) &&
           glob_matches(symptom->expected ?: "*", observation->expected) &&
           glob_matches(symptom->measured ?: "*", observation->measured) &&
           symptom->direction * observation->excess >= 0 &&
           (!symptom->one_bit || has_one_bit(observation->measured));
}

bool symptom_fits(const struct symptom *symptom, const struct result *failure, const char *family)
{
    if (!symptom_names_check(symptom, result_id_is_metric(failure->id) ? RESULT_ID_METRIC
                                                                       : failure->id.name) ||
        !glob_matches(symptom->family ?: "*", family))
        return false;
    FOR_EACH (observation, failure->observations)
        if (fits_observation(symptom, observation))
            return true;
    return false;
}
