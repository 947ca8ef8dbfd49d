/*
 * A fault is an entry in `qemu/faults/FAMILY.json`:
 * - `Name`, `Description`, `Class`: for `pmuvet faults` and the matrix.
 * - `Targets`: globs on the targets that take it.
 * - `Inject`: a kind and its figures: `no-flag counter=1`. The kinds in `qemu/model/core/defects.c`
 *   serve every model. Where the model has them, `write-traps`, `write-replays` and `write-freezes`
 *   take a register's `address` and a `value`.
 * - `Blames`: globs on the results that may fail. Any other failure means that something sound was
 *   condemned.
 * - `Only`: the narrowed plan, in which the fault must show.
 * - `Also`: more results for that plan, where `Only` holds a symptom and not the cause.
 * - `Misread`: why that plan's report names another cause than `Class`, if it does.
 * - `Unseen`: why software cannot see it, if so. `pmuvet faults` marks it `NOT CAUGHT`.
 *
 * Every core has the fault, unless its name is followed by one, as in `--fault c3-no-flag/cpu2`.
 * The log names the fault for its reader. Neither the image nor the judge looks at that.
 *
 * As cores share nothing, some faults from the field have only a stand-in. A leak between two
 * counters stands for one between sibling threads, and a wrong interrupt in the device tree for a
 * cluster that has none. A wrong code in a table is injected in the model, which then counts
 * another event for it.
 */
#include "host/run/faults.h"

#include <inttypes.h>
#include <string.h>

#include "host/base/file.h"
#include "host/base/text.h"
#include "wire/glob.h"

#define NOISE_MAX 3

static void read_fault(const struct fields *fields, const char *target, fault_list *faults)
{
    struct fault fault = {.name = fields_required(fields, "Name"),
                          .class = fields_required(fields, "Class"),
                          .description = fields_required(fields, "Description"),
                          .inject = fields_required(fields, "Inject"),
                          .unseen = fields_text(fields, "Unseen")};
    text_list targets = fields_texts(fields, "Targets");
    bool applies = false;

    FOR_EACH (glob, targets)
        applies |= glob_matches(*glob, target);
    if (applies)
        *LIST_ADD(*faults) = fault;
}

bool faults_load(const struct target *target, fault_list *faults, struct error *error)
{
    json_t *root;
    json_t *entry;
    size_t index;

    *faults = (fault_list){0};
    if (!target->faults)
        return true;

    const char *path = text_format("%s/%s.json", file_shipped("qemu/faults"), target->faults);
    if (!json_file_load(path, &root, error))
        return false;
    json_array_foreach (root, index, entry) {
        struct fields fields = fields_open(
            entry, text_format("%s: fault %zu", path, index + 1),
            "Name Class Targets Description Inject Blames Only Also Misread Unseen", error);

        read_fault(&fields, target->name, faults);
    }
    json_decref(root);
    return !error->message;
}

static bool confine(const struct target *target, const char *place, struct fault *fault,
                    struct error *error)
{
    uint64_t cores = 1;
    uint64_t core;

    text_to_number(facts_get(target->parameters, "smp") ?: "", &cores);
    if (!glob_matches("/cpu*", place) || !text_to_number(place + strlen("/cpu"), &core))
        return FAIL(error, "--fault takes NAME, or NAME/cpuN for one core, not \"%s%s\"",
                    fault->name, place);
    if (core >= cores)
        return FAIL(error,
                    "--fault names cpu%" PRIu64 ", but %s runs only %" PRIu64 ", from cpu0%s", core,
                    target->name, cores,
                    facts_get(target->parameters, "smp") ? "; --set smp=N gives it more" : "");
    fault->name = text_format("%s/cpu%" PRIu64, fault->name, core);
    fault->inject = text_format("%s core=%" PRIu64, fault->inject, core);
    return true;
}

bool faults_find(const struct target *target, const char *text, struct fault *fault,
                 struct error *error)
{
    const char *place = strchrnul(text, '/');
    const char *name = text_copy(text, (size_t)(place - text));
    fault_list faults;

    if (!target->faults)
        return FAIL(error, "--fault needs a model target; `pmuvet faults` lists them");
    if (!faults_load(target, &faults, error))
        return false;
    FOR_EACH (candidate, faults) {
        if (strcasecmp(candidate->name, name) == 0) {
            *fault = *candidate;
            return !*place || confine(target, place, fault, error);
        }
    }
    return FAIL(error, "%s has no fault \"%s\"; `pmuvet faults %s` lists its faults", target->name,
                name, target->name);
}

static bool settle(struct target *target, const char *name, uint64_t most, struct error *error)
{
    const char *text = facts_get(target->parameters, name);
    uint64_t number;

    if (!text)
        return true;
    if (!text_to_number(text, &number) || number > most)
        return FAIL(error, "the %s is a whole number from 0 to %" PRIu64 ", not \"%s\"", name, most,
                    text);
    facts_set(&target->parameters, name, text_format("%" PRIu64, number));
    return true;
}

/* A model that refused them itself would look like a run that is worth trying again. */
bool faults_settle_variation(struct target *target, struct error *error)
{
    return !target->faults ||
           (settle(target, "noise", NOISE_MAX, error) && settle(target, "seed", UINT64_MAX, error));
}
