#include "host/run/faults.h"

#include <strings.h>

#include "host/base/file.h"
#include "host/base/text.h"
#include "wire/glob.h"

static void read_fault(const struct fields *fields, const char *target, fault_list *faults)
{
    struct fault fault = {.name = fields_required(fields, "Name"),
                          .class = fields_required(fields, "Class"),
                          .description = fields_required(fields, "Description"),
                          .inject = fields_required(fields, "Inject")};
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
        struct fields fields =
            fields_open(entry, text_format("%s: fault %zu", path, index + 1),
                        "Name Class Targets Description Inject Blames Only Unseen", error);

        read_fault(&fields, target->name, faults);
    }
    json_decref(root);
    return !error->message;
}

bool faults_find(const struct target *target, const char *name, struct fault *fault,
                 struct error *error)
{
    fault_list faults;

    if (!target->faults)
        return FAIL(error, "--fault needs a model target; `pmuvet faults` lists them");
    if (!faults_load(target, &faults, error))
        return false;
    FOR_EACH (candidate, faults) {
        if (strcasecmp(candidate->name, name) == 0) {
            *fault = *candidate;
            return true;
        }
    }
    return FAIL(error, "%s has no fault \"%s\"; `pmuvet faults %s` lists its faults", target->name,
                name, target->name);
}
