/*
 * Some keys of a target file have further rules:
 * - The fact that `version_of` names is `unidentified` if the program prints no version, or if
 *   --exec does not name that program. So are those of `versions` under --exec. If `facts` has the
 *   fact, the program is not asked.
 * - With `needs_qemu`, the program is taken from {shipped}/qemu-VERSION/bin if it is there, and any
 *   other release is refused.
 * - With `semihosting`, QEMU makes one system call for a record, where its UARTs make one for a
 *   byte. Its `-serial stdio` would drop semihosted text whenever the pipe is full, so such a
 *   target gives `-serial file:/dev/stdout`. Both this key and `console` yield to --console and
 *   --exec.
 */
#include "host/run/target.h"

#include <inttypes.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "host/base/file.h"
#include "host/base/text.h"
#include "host/explain/check_source.h"
#include "host/results/promises.h"
#include "wire/glob.h"

#define KEYS                                                                                       \
    "description image evidence command parameters when version_of versions facts missing "        \
    "table not_modelled codes tree tree_address prompt input lengths short timeout faults "        \
    "semihosting console needs_qemu needs_kvm promises slow_memory"

#define PAGE_BYTES 0x1000

text_list target_files(void)
{
    return file_list(file_shipped("qemu/targets"), ".json");
}

static const char *joined(const struct fields *fields, const char *key)
{
    text_list texts = fields_texts(fields, key);

    return texts.count ? text_join(texts, ",") : NULL;
}

static void read_facts(const struct fields *fields, const char *key, fact_list *facts)
{
    struct fields inner = fields_inner(fields, key);

    facts_read(facts, &inner);
}

static bool names_a_check(check_source_list checks, const char *glob)
{
    FOR_EACH (check, checks)
        if (result_id_may_match(glob, check->name, check->once ? RESULT_ID_ALL : NULL))
            return true;
    return false;
}

static void read_promises(const struct fields *fields, struct target *target)
{
    fact_list promises = {0};
    struct sources sources;

    read_facts(fields, "promises", &promises);
    if (!promises.count || fields->error->message || !sources_load(&sources, fields->error))
        return;

    check_source_list checks = check_sources_read(&sources);
    FOR_EACH (promise, promises) {
        if (!glob_matches("pmu/*", promise->name) || !promise->value || !*promise->value)
            fields_refuse(fields, "promises: give the ids of a check and its choice, as in "
                                  "\"pmu/width/*\": \"64 bits*\"");
        else if (!names_a_check(checks, promise->name))
            fields_refuse(fields,
                          "promises: %s matches no check. Ids look like pmu/PROPERTY/COUNTER/cpu0, "
                          "and `pmuvet explain PROPERTY` suggests similar names",
                          promise->name);
        facts_set(&target->facts, text_format(PROMISE_PREFIX "%s", promise->name), promise->value);
    }
}

static void read_slow_memory(const struct fields *fields, struct target *target)
{
    const char *text = fields_text(fields, "slow_memory");
    uint64_t distance = 0;

    if (text && (!text_to_number(text, &distance) || distance % PAGE_BYTES))
        fields_refuse(fields, "slow_memory is its distance from the RAM, a multiple of 0x1000");
    if (text)
        facts_set(&target->facts, "slow-memory", text_format("%" PRIu64, distance));
}

static void read_variants(const struct fields *fields, struct target *target)
{
    json_t *variants = fields_value(fields, "when", JSON_ARRAY);
    const char *fact = target->version_of ? target->version_of : "version_of";
    json_t *entry;
    size_t index;

    json_array_foreach (variants, index, entry) {
        struct fields inner = fields_open(entry, text_format("%s: when", fields->place),
                                          text_format("%s parameters", fact), fields->error);
        struct target_variant *variant = LIST_ADD(target->variants);

        variant->versions = fields_required(&inner, fact);
        read_facts(&inner, "parameters", &variant->parameters);
    }
}

static void read_versions(const struct fields *fields, struct target *target)
{
    struct fields inner = fields_inner(fields, "versions");
    const char *fact;
    json_t *value;

    json_object_foreach (inner.object, fact, value) {
        text_list command = fields_texts(&inner, fact);

        if (!command.count)
            fields_refuse(&inner, "%s has no command", fact);
        *LIST_ADD(target->versions) = (struct target_version){text_format("%s", fact), command};
    }
}

/*
 * Lays the keys for this kind of machine over the file's others. On another kind the first entry
 * stands in, so that the target can still be listed.
 */
static void choose_machine(const struct fields *fields, struct target *target)
{
    struct fields machines = fields_inner(fields, "machines");
    struct utsname system;

    if (!json_object_size(machines.object) || uname(&system) != 0)
        return;

    json_t *keys = fields_value(&machines, system.machine, JSON_OBJECT);
    if (!keys) {
        target->other_machine = text_format("%s", system.machine);
        keys = fields_value(&machines, json_object_iter_key(json_object_iter(machines.object)),
                            JSON_OBJECT);
    }
    if (keys) {
        fields_open(keys, machines.place, KEYS, fields->error);
        json_object_update(fields->object, keys);
    }
}

static void read_target(const struct fields *fields, struct target *target)
{
    const char *description = fields_text(fields, "description");

    target->description = description ? description : "";
    target->image = fields_required(fields, "image");
    target->evidence = fields_text(fields, "evidence");
    target->command = fields_texts(fields, "command");
    target->version_of = fields_text(fields, "version_of");
    target->needs_qemu = fields_text(fields, "needs_qemu");
    target->missing = fields_text(fields, "missing");
    target->faults = fields_text(fields, "faults");
    target->table = fields_text(fields, "table");
    target->not_modelled = joined(fields, "not_modelled")
                               ?: json_object_get(fields->object, "not_modelled") ? ""
                                                                                  : NULL;
    target->codes = joined(fields, "codes");
    target->console = fields_text(fields, "console");
    target->tree = fields_text(fields, "tree");
    target->tree_address = fields_text(fields, "tree_address");
    target->prompt = fields_text(fields, "prompt");
    target->input = fields_texts(fields, "input");
    target->lengths = joined(fields, "lengths");
    target->timeout = fields_text(fields, "timeout");
    target->needs_kvm = fields_flag(fields, "needs_kvm");
    target->brief = fields_flag(fields, "short");
    target->semihosting = fields_flag(fields, "semihosting");
    read_facts(fields, "parameters", &target->parameters);
    read_facts(fields, "facts", &target->facts);
    read_promises(fields, target);
    read_slow_memory(fields, target);
    read_variants(fields, target);
    read_versions(fields, target);
    if (!target->command.count)
        fields_refuse(fields, "command is missing");
    if (target->command.count == 1 && strstr(target->command.items[0], " {image}"))
        fields_refuse(fields, "command is a list, with the program and each argument apart");
}

bool target_load(const char *name, struct target *target, struct error *error)
{
    bool is_path = strchr(name, '/') || glob_matches("*.json", name);
    const char *path =
        is_path ? name : text_format("%s/%s.json", file_shipped("qemu/targets"), name);
    const char *file = basename(path);
    json_t *root;

    if (glob_matches("*.bin", name) || glob_matches("*.elf", name))
        return FAIL(error, "%s is no target; start an image with --image FILE --exec COMMAND",
                    name);
    if (!is_path && access(path, F_OK) != 0)
        return FAIL(error,
                    "there is no target \"%s\"; `pmuvet targets` lists them. A real board takes "
                    "`make flash` or `pmuvet pack`, and then `pmuvet run --serial DEVICE`",
                    name);
    if (!json_file_load(path, &root, error))
        return false;

    struct fields fields = fields_open(root, path, KEYS " machines", error);
    *target = (struct target){
        .name =
            text_copy(file, strlen(file) - (glob_matches("*.json", file) ? strlen(".json") : 0))};
    target->built_in = !is_path;
    choose_machine(&fields, target);
    read_target(&fields, target);
    json_decref(root);
    return !error->message;
}

bool target_is_glob(const char *word)
{
    return strpbrk(word, "*?") && !strchr(word, '/');
}

static bool add_target(const char *word, fact_list *targets, struct error *error)
{
    struct target target;

    if (!target_load(word, &target, error))
        return false;

    const char *namesake = facts_get(*targets, target.name);
    if (namesake && strcmp(namesake, word) != 0)
        return FAIL(error, "%s and %s have the same name; rename one", namesake, word);
    facts_set(targets, target.name, word);
    return true;
}

static bool add_matches(const char *glob, fact_list *targets, struct error *error)
{
    text_list paths = target_files();
    bool found = false;

    FOR_EACH (path, paths) {
        const char *name = text_copy(basename(*path), strlen(basename(*path)) - strlen(".json"));

        if (glob_matches(glob, name) && !(found = add_target(name, targets, error)))
            return false;
    }
    return found || FAIL(error, "no target matches \"%s\"; `pmuvet targets` lists them", glob);
}

bool targets_named(text_list words, fact_list *targets, struct error *error)
{
    FOR_EACH (word, words)
        if (!(target_is_glob(*word) ? add_matches : add_target)(*word, targets, error))
            return false;
    return true;
}

bool target_configure(struct target *target, const char *version, text_list settings,
                      struct error *error)
{
    text_list names = {0};

    FOR_EACH (variant, target->variants)
        if (version && facts_value_fits(variant->versions, version))
            FOR_EACH (parameter, variant->parameters)
                facts_set(&target->parameters, parameter->name, parameter->value);
    FOR_EACH (parameter, target->parameters)
        *LIST_ADD(names) = parameter->name;
    FOR_EACH (setting, settings) {
        size_t length = strcspn(*setting, "=");
        const char *name = text_copy(*setting, length);

        if (!(*setting)[length] || !facts_get(target->parameters, name))
            return FAIL(error, "--set takes NAME=VALUE, and this target's parameters are: %s",
                        names.count ? text_join(names, ", ") : "none");
        facts_set(&target->parameters, name, *setting + length + 1);
    }
    return true;
}

const char *target_expand(const char *text, fact_list values)
{
    text_list pieces = {0};

    while (*text) {
        size_t length = strcspn(text + 1, "{}") + 1;
        const char *value = *text == '{' && text[length] == '}'
                                ? facts_get(values, text_copy(text + 1, length - 1))
                                : NULL;

        *LIST_ADD(pieces) = value ? value : text_copy(text, length);
        text += length + (value != NULL);
    }
    return text_join(pieces, "");
}
