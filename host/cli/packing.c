#include "host/cli/packing.h"

#include <string.h>

#include "host/base/text.h"
#include "host/cli/board.h"
#include "host/cli/settings.h"
#include "host/cli/work.h"
#include "host/plan/board.h"
#include "host/plan/device_tree.h"
#include "host/plan/generated.h"
#include "host/plan/pack.h"
#include "host/plan/resume.h"
#include "host/plan/unknowns.h"
#include "host/scope/terms.h"

/*
 * Longer globs are not logged as a fact: that would slow a simulator, and the log has the scope
 * anyway.
 */
#define SELECTION_LOGGED_MAX 2048

/* The random kernels with which a discovery separates quantities, and confirms its fits. */
#define DISCOVERY_RANDOM_COUNT 16

#define OPTIONS_OF_KNOWN_EVENTS                                                                    \
    (OPTION_BIT(OPTION_EVENTS) | OPTION_BIT(OPTION_CPU) | OPTION_BIT(OPTION_RAW) |                 \
     OPTION_BIT(OPTION_ATTRIBUTE) | OPTION_BIT(OPTION_SHORT) | OPTION_BIT(OPTION_RESUME) |         \
     OPTION_BIT(OPTION_SHARD) | OPTION_BIT(OPTION_SEQUENCE) | OPTIONS_OF_GLOBS)

bool packing_raw_event(const char *text, struct table_event *event, struct error *error)
{
    size_t length = strcspn(text, "=");
    const char *code = text_trim(text_copy(text, length));

    *event = (struct table_event){.description = "", .fields.counters = PMU_ANY_COUNTER};
    if (!code_parse(code, &event->fields.code))
        return FAIL(error, "--raw: \"%s\" is not a code such as 0x11, fixed:2 or firmware:5", code);
    if (event->fields.code > 9 && !code[strspn(code, "0123456789")])
        return FAIL(error, "--raw: %s could be hexadecimal or decimal: write 0x%s or %s", code,
                    code, code_text(event->fields.code));
    event->name = text_format("RAW_%s", code_text(event->fields.code));
    event->counts = text[length] ? text + length + 1 : NULL;
    return true;
}

/* NULL if the text is none of the kinds. */
static const char *evidence_named(const char *text)
{
    static const char *const kinds[] = {"emulator", "model", "rtl", "hardware"};

    for (size_t index = 0; index < COUNT_OF(kinds); index++)
        if (strcasecmp(text, kinds[index]) == 0)
            return kinds[index];
    return NULL;
}

static bool add_facts(const struct options *options, const struct target *target,
                      struct host_plan *plan, struct error *error)
{
    const char *evidence = option_value(options, OPTION_EVIDENCE);
    const char *selection = options_words(options, OPTIONS_OF_GLOBS | OPTION_BIT(OPTION_SHARD));

    evidence = evidence ? evidence : target->evidence;
    if (evidence && !evidence_named(evidence))
        return FAIL(error, "the evidence is emulator, model, rtl or hardware, not \"%s\"",
                    evidence);
    if (evidence)
        facts_set(&plan->facts, "evidence", evidence_named(evidence));
    /* The fact "mode" says where the image starts, so the mode that it counts in needs another. */
    if (option_value(options, OPTION_MODE))
        facts_set(&plan->facts, "counted-in", option_value(options, OPTION_MODE));
    if (option_value(options, OPTION_LABEL))
        facts_set(&plan->facts, LOG_LABEL_FACT, option_value(options, OPTION_LABEL));
    if (target->not_modelled)
        facts_set(&plan->facts, "not-modelled", target->not_modelled);
    if (plan->scope.count)
        facts_set(&plan->facts, "narrowed", "yes");
    if (option_value(options, OPTION_EVENTS))
        facts_set(&plan->facts, "events", option_value(options, OPTION_EVENTS));
    if (*selection && strlen(selection) <= SELECTION_LOGGED_MAX)
        facts_set(&plan->facts, "selection", selection);
    return true;
}

static bool make_request(const struct options *options, const struct target *target,
                         struct plan_request *request, struct error *error)
{
    request->tables.path = option_value(options, OPTION_EVENTS);
    request->tables.cpu = option_value(options, OPTION_CPU);
    request->tables.arch = request->image->family->arch;
    request->attributes = options->values[OPTION_ATTRIBUTE];
    request->full = option_value(options, OPTION_FULL);
    if (request->full && option_value(options, OPTION_SHORT))
        return FAIL(error, "give either --full or --short");
    request->brief = !request->full && (target->brief || option_value(options, OPTION_SHORT));
    if (!request->tables.path && !request->tables.cpu)
        request->tables.cpu = target->table;
    FOR_EACH (text, options->values[OPTION_RAW])
        if (!packing_raw_event(*text, LIST_ADD(request->raw), error))
            return false;
    return code_set_parse(target->not_modelled, &request->not_modelled, error);
}

static bool plan_discovery(const struct options *options, const struct target *target,
                           const struct image *image, struct host_plan *plan, struct error *error)
{
    const char *misplaced = options_words(options, OPTIONS_OF_KNOWN_EVENTS);
    text_list codes = options->values[OPTION_CODES];

    if (*misplaced)
        return FAIL(error, "a sweep of raw codes has no use for%s", misplaced);
    if (!scope_limits(plan->scope, SCOPE_CORE))
        plan->scope = scope_both(plan->scope, (struct scope){1, SCOPE_CORE SCOPE_BOOT_CORE});
    return unknowns_plan(codes.count ? text_join(codes, ",") : target->codes, image->family,
                         option_value(options, OPTION_FULL), plan, error);
}

static bool plan_tests(const struct options *options, const struct target *target,
                       const struct image *image, struct host_plan *plan, struct error *error)
{
    struct plan_request request = {.image = image};
    bool discovers = option_value(options, OPTION_DISCOVER) || option_value(options, OPTION_CODES);
    struct generated_request generated = {.random_count = discovers ? DISCOVERY_RANDOM_COUNT : 0};

    if (!settings_read_generated(options, &generated, error) ||
        !plan_generated(&generated, image, plan, error))
        return false;
    if (generated.asked)
        facts_set(&plan->facts, LOG_GENERATED_FACT, options_words(options, OPTIONS_OF_GENERATING));
    if (discovers)
        return plan_discovery(options, target, image, plan, error);
    if (!make_request(options, target, &request, error))
        return false;
    plan->settings.brief = request.brief;

    /* A small image has no room for the shortcuts. */
    plan->settings.steady = request.brief && !image->object && !plan->work &&
                            strcmp(facts_get(plan->facts, "evidence") ?: "", "rtl") == 0;

    text_list raw = {0};
    FOR_EACH (event, request.raw)
        *LIST_ADD(raw) = event->name;
    if (raw.count)
        facts_set(&plan->facts, "raw", text_join(raw, ","));
    return plan_events(&request, plan, error);
}

static bool plan_resumption(const struct options *options, const struct image *image,
                            const struct console *earlier, struct host_plan *plan,
                            struct error *error)
{
    bool hung = option_value(options, OPTION_HUNG);
    struct run_group group;

    if (!earlier->resumed)
        return !hung || FAIL(error, "--hung needs --resume, with the log that stops at the hang");
    if (!console_group(earlier, &group, error) ||
        !resume_is_possible(&group, plan, image->name, error))
        return false;
    if (hung && !log_stop_can_be_passed(runs_unfinished(&group)))
        return FAIL(error, "--hung: the log does not stop in a step that can be left out");
    if (hung)
        runs_explain_stop(&group, STOP_HUNG);
    resume_narrow(&group, plan);
    return true;
}

static bool plan_all(const struct options *options, const struct target *target,
                     const struct image *image, const struct console *earlier,
                     struct host_plan *plan, struct error *error)
{
    const char *tree = option_value(options, OPTION_DTB) ?: target->tree;
    const char *console = option_value(options, OPTION_CONSOLE)
                              ?: (option_value(options, OPTION_EXEC) ? NULL : target->console);
    struct shard shard;

    if (tree && image->kind->is_program)
        return FAIL(error, "--dtb: the image %s learns of its machine from Linux", image->name);
    if (!settings_read_tree_address(&tree, target, image, &plan->settings, error))
        return false;

    /* A program picks some cores of each kind by itself, and `--cores all` leaves no other trace.
     */
    if (image->kind->is_program && option_value(options, OPTION_CORES))
        facts_set(&plan->facts, "cores-chosen", "yes");
    return settings_read_scope(options, &plan->scope, error) &&
           shard_parse(option_value(options, OPTION_SHARD), &shard, error) &&
           settings_read(options, target, &plan->settings, error) &&
           board_read(console, option_value(options, OPTION_RAM), image, &plan->board, error) &&
           add_facts(options, target, plan, error) &&
           (!tree || device_tree_read(tree, &plan->tree, error)) &&
           board_check_console(tree, image, plan, error) &&
           settings_read_shape(options, &plan->shape, error) &&
           bench_read(plan->tree, &plan->board,
                      plan->shape.has_address ? &plan->shape.address : NULL, image, &plan->bench,
                      error) &&
           plan_tests(options, target, image, plan, error) &&
           (shard.count < 2 ||
            pack_check_globs(plan, "--require", options->values[OPTION_REQUIRE], error)) &&
           pack_finish_plan(plan, image, shard, error) &&
           plan_resumption(options, image, earlier, plan, error);
}

bool packing_plan(const struct options *given, const struct target *target,
                  const struct image *image, const struct console *earlier, struct host_plan *plan,
                  struct error *error)
{
    struct plan_request request = {.image = image};
    struct options options = *given;

    return (!*options_words(given, OPTIONS_OF_WORK) ||
            (make_request(given, target, &request, error) &&
             work_plan(&options, &request, plan, error))) &&
           plan_all(&options, target, image, earlier, plan, error);
}
