#include "host/plan/planner.h"

#include <stdio.h>
#include <string.h>

#include "host/base/text.h"
#include "host/expect/lookup.h"
#include "host/family/encoding.h"
#include "host/plan/event_requests.h"
#include "host/plan/fixed_events.h"
#include "host/scope/terms.h"
#include "wire/glob.h"

/* In a short plan, a clause that wants more kernels than this takes an even sample of them. */
static const size_t short_kernels_max[STRENGTH_COUNT] = {
    [STRENGTH_TREND] = 10, [STRENGTH_RELATION] = 4, [STRENGTH_BOUND] = 4, [STRENGTH_EXACT] = 20};

#define DENSE_SHARE 0.75

/* More than any image has dense kernels, which between them hold every form. */
#define GENERATED_SAMPLE 32

/* More than one, since a core may lack an instruction that the first needs. */
#define ESSENTIAL_MOVERS 2

/* How the quantities that users' kernels bring must begin, so that a slip is not taken for one. */
#define OWN_QUANTITY "user_"

struct planner {
    const struct plan_request *request;
    const struct table *common;
    const struct host_plan *plan;
    struct knowledge knowledge;
    signature_list kernels;
    signature_list generated; /* the first few */
    signature_list plainest;  /* and their last versions */
    struct error *error;
};

static bool clause_needs(const struct clause *clause, const struct signature *kernel)
{
    return expression_wants(&clause->expression, kernel) &&
           expression_value(&clause->expression, kernel, EXPRESSION_ANY_CHOICE, NULL).known;
}

static bool needs_kernel(const struct expectation *expectation, const struct signature *kernel)
{
    FOR_EACH (clause, expectation->clauses)
        if (clause_needs(clause, kernel))
            return true;
    return false;
}

/* Its share of the kernel's instructions. */
static double density(const struct planner *planner, const struct signature *kernel,
                      size_t quantity)
{
    double instructions = signature_amount(kernel, planner->knowledge.instructions).high;

    return instructions > 0 ? signature_amount(kernel, quantity).low / instructions : 0;
}

/* A count of cycles that misses those of one class falls short only where that class is dense. */
static void add_densest(const struct planner *planner, const struct clause *clause, bool *chosen)
{
    for (size_t quantity = 0; quantity < planner->knowledge.words.count; quantity++) {
        const struct signature *densest = NULL;
        double most = DENSE_SHARE;

        FOR_EACH (kernel, planner->kernels) {
            if (signature_is_for(kernel, quantity) && density(planner, kernel, quantity) > most &&
                clause_needs(clause, kernel)) {
                densest = kernel;
                most = density(planner, kernel, quantity);
            }
        }
        if (densest)
            chosen[densest - planner->kernels.items] = true;
    }
}

static void serve_clause(const struct planner *planner, const struct clause *clause, bool *chosen)
{
    size_t most = short_kernels_max[clause_strength(clause)];
    LIST(size_t) wanted = {0};

    FOR_EACH (kernel, planner->kernels) {
        if (kernel->screens || !clause_needs(clause, kernel))
            continue;
        if (kernel->is_for_rtl)
            chosen[kernel - planner->kernels.items] = true;
        else
            *LIST_ADD(wanted) = (size_t)(kernel - planner->kernels.items);
    }

    size_t stride = planner->request->brief ? (wanted.count + most - 1) / most : 1;
    for (size_t index = 0; index < wanted.count; index += stride)
        chosen[wanted.items[index]] = true;
}

/* Their signatures give no misses, and only some hazards. */
static bool is_known_in_generated(const struct planner *planner, const struct clause *clause)
{
    FOR_EACH (kernel, planner->generated)
        if (expression_value(&clause->expression, kernel, EXPRESSION_ANY_CHOICE, NULL).known)
            return true;
    return false;
}

static void choose_kernels(const struct planner *planner, struct candidate *candidate, bool full)
{
    candidate->kernels = memory_allocate(planner->kernels.count * sizeof(bool));
    for (size_t index = 0; index < planner->kernels.count; index++)
        candidate->kernels[index] = full || planner->kernels.items[index].screens;
    if (!candidate->expectation)
        return;
    candidate->event.flags |= PLAN_EVENT_JUDGED | (full ? PLAN_EVENT_THOROUGH : 0);
    FOR_EACH (clause, candidate->expectation->clauses) {
        serve_clause(planner, clause, candidate->kernels);
        if (clause->kind == CLAUSE_AT_LEAST && candidate->expectation->resembles_cycles)
            add_densest(planner, clause, candidate->kernels);
        if (clause_strength(clause) != STRENGTH_EXACT)
            continue;
        candidate->event.flags |=
            PLAN_EVENT_EXACT | (planner->request->brief ? 0 : PLAN_EVENT_SURVEYED) |
            (is_known_in_generated(planner, clause) ? PLAN_EVENT_GENERATED : 0);
    }
    if (expectation_strength(candidate->expectation) == STRENGTH_NONE)
        candidate->event.flags |= PLAN_EVENT_QUIET;
}

static code_list partners_of(const struct expectation *expectation)
{
    code_list codes = {0};

    if (expectation)
        FOR_EACH (clause, expectation->clauses)
            FOR_EACH (term, clause->expression.terms)
                if (term->kind == TERM_EVENT)
                    *LIST_ADD(codes) = term->code;
    return codes;
}

/* What the firmware is asked for has a definition, even if the table's own code has none. */
static void adopt_standard_event(const struct planner *planner, const char *table,
                                 const struct table_event *event, struct candidate *candidate)
{
    uint64_t code = encoding_standard_code(&event->fields);

    if (code &&
        knowledge_expect(&planner->knowledge, table, code, event->name, NULL,
                         &candidate->expectation, &(struct error){0}) &&
        candidate->expectation)
        candidate->event.code = code;
}

static bool add_candidate(const struct planner *planner, const char *table,
                          const struct table_event *event, candidate_list *candidates)
{
    const struct plan_request *request = planner->request;
    struct candidate candidate = {.event = {.name = event->name,
                                            .code = event->fields.code,
                                            .counts = event->counts,
                                            .errata = event->errata}};
    struct error cause = {
        request->image->family->encoder->encode(&event->fields, &candidate.event.encoding)};

    if (cause.message ||
        !knowledge_expect(&planner->knowledge, table, event->fields.code, event->name,
                          event->counts, &candidate.expectation, &cause))
        return FAIL(planner->error, "%s: %s: %s", event->file ? table_event_place(event) : "--raw",
                    event->name, cause.message);

    if (!candidate.expectation && request->image->family->firmware_table)
        adopt_standard_event(planner, table, event, &candidate);

    /* The screening kernels show that such an event is silent, but the user may know better. */
    bool modelled = !code_set_has(request->not_modelled, event->fields.code);
    if (!modelled && !event->counts)
        candidate.expectation = NULL;
    if (!scope_has_event(planner->plan->scope, event->name))
        candidate.event.flags |= PLAN_EVENT_ELSEWHERE;
    candidate.event.place = candidates->count;
    candidate.event.partners = partners_of(candidate.expectation);
    choose_kernels(planner, &candidate, request->full && modelled);

    /* No check may rest on such an event, or its silence would condemn the counters. */
    if (!modelled)
        candidate.expectation = NULL;
    *LIST_ADD(*candidates) = candidate;
    return true;
}

/* A relation needs its other event in the same kernels, whether or not that one was asked for. */
static void serve_relation(const struct planner *planner, const struct candidate *candidate,
                           const struct expression *expression, struct candidate *partner)
{
    FOR_EACH (term, expression->terms) {
        if (term->kind != TERM_EVENT || term->code != partner->event.code)
            continue;
        for (size_t index = 0; index < planner->kernels.count; index++) {
            const struct signature *kernel = &planner->kernels.items[index];

            partner->kernels[index] |= needs_kernel(candidate->expectation, kernel);
        }
        if (!(candidate->event.flags & PLAN_EVENT_ELSEWHERE))
            partner->event.flags |= PLAN_EVENT_RELATED;
    }
}

static void serve_relations(const struct planner *planner, candidate_list candidates)
{
    FOR_EACH (candidate, candidates) {
        if (!candidate->expectation)
            continue;
        FOR_EACH (clause, candidate->expectation->clauses)
            if (expression_has(&clause->expression, TERM_EVENT))
                FOR_EACH (partner, candidates)
                    serve_relation(planner, candidate, &clause->expression, partner);
    }
}

static uint32_t forecast_by(const struct clause *clause, const struct signature *kernel)
{
    if (clause_strength(clause) != STRENGTH_EXACT)
        return 0;

    struct amount amount =
        expression_value(&clause->expression, kernel, EXPRESSION_ANY_CHOICE, NULL);
    return amount_is_whole(amount) ? (uint32_t)amount.low + 1 : 0;
}

/* A short plan trusts none for the screening kernels, which are decoys and compare the counters. */
static uint32_t forecast(const struct planner *planner, const struct expectation *expectation,
                         const struct signature *kernel)
{
    if (!expectation || (kernel->screens && planner->request->brief) ||
        expectation->clauses.count != 1)
        return 0;
    return forecast_by(expectation->clauses.items, kernel);
}

static void add_glance(const struct expectation *expectation, const struct signature *kernel,
                       code_list *glances)
{
    uint32_t glance = 0;

    FOR_EACH (clause, expectation->clauses)
        glance = glance ?: forecast_by(clause, kernel);
    *LIST_ADD(*glances) = glance;
}

/* The generated kernels that the user asks for get all their rounds. */
static code_list glances_of(const struct planner *planner, const struct expectation *expectation,
                            const struct planned_event *event)
{
    const struct plan_settings *settings = &planner->plan->settings;
    code_list glances = {0};

    if (!settings->steady || !expectation || !(event->flags & PLAN_EVENT_EXACT))
        return glances;
    FOR_EACH (kernel, event->kernels)
        add_glance(expectation, &planner->kernels.items[kernel->number], &glances);
    for (size_t index = 0; !settings->generated_asked && index < planner->generated.count;
         index++) {
        add_glance(expectation, &planner->generated.items[index], &glances);
        add_glance(expectation, &planner->plainest.items[index], &glances);
    }
    return glances;
}

/* Such an event stays listed, or the image would add the common event in its place. */
static bool hides_a_common_event(const struct planner *planner, const struct planned_event *event)
{
    bool (*discoverable)(uint64_t) = planner->request->image->family->encoder->discoverable;

    return discoverable && discoverable(event->code);
}

static bool must_move(const struct expectation *expectation, const struct signature *kernel)
{
    if (expectation)
        FOR_EACH (clause, expectation->clauses)
            if (clause_strength(clause) == STRENGTH_EXACT && clause_needs(clause, kernel) &&
                expression_value(&clause->expression, kernel, EXPRESSION_ANY_CHOICE, NULL).low >= 1)
                return true;
    return false;
}

static void note_essential(const struct planner *planner, const struct expectation *expectation,
                           struct planned_event *event)
{
    size_t movers = 0;

    FOR_EACH (planned, event->kernels) {
        const struct signature *kernel = &planner->kernels.items[planned->number];
        bool is_mover = movers < ESSENTIAL_MOVERS && must_move(expectation, kernel);

        movers += is_mover;
        if (is_mover || kernel->screens)
            *LIST_ADD(event->essential) = planned->number;
    }
}

static planned_event_list chosen_events(const struct planner *planner, candidate_list candidates)
{
    planned_event_list events = {0};

    FOR_EACH (candidate, candidates) {
        bool measured = !(candidate->event.flags & PLAN_EVENT_ELSEWHERE) ||
                        (candidate->event.flags & PLAN_EVENT_RELATED);

        if (!measured && !hides_a_common_event(planner, &candidate->event))
            continue;

        struct planned_event *event = LIST_ADD(events);
        *event = candidate->event;
        event->flags |= planner->request->brief ? PLAN_EVENT_BRIEF : 0;
        for (uint32_t index = 0; measured && index < planner->kernels.count; index++)
            if (candidate->kernels[index])
                *LIST_ADD(event->kernels) =
                    (struct plan_kernel){index, forecast(planner, candidate->expectation,
                                                         &planner->kernels.items[index])};
        if (planner->plan->settings.generated_asked)
            note_essential(planner, candidate->expectation, event);
        event->glances = glances_of(planner, candidate->expectation, event);
    }
    return events;
}

static bool add_table(const struct planner *planner, const struct table *table, bool common,
                      candidate_list *candidates)
{
    bool (*discoverable)(uint64_t) = planner->request->image->family->encoder->discoverable;

    FOR_EACH (event, table->events) {
        bool optional = common && discoverable && !discoverable(event->fields.code);

        /* Neither the core nor a table of its own claims it, and the target denies it. */
        if (optional && code_set_has(planner->request->not_modelled, event->fields.code))
            continue;
        if (!add_candidate(planner, table->name, event, candidates))
            return false;

        /* The image minds this only where the PMU does not say, as an old one may not. */
        if (common && discoverable)
            candidates->items[candidates->count - 1].event.flags |= PLAN_EVENT_OPTIONAL;
    }
    return true;
}

static bool is_firmwares(uint64_t code)
{
    return (code & PMU_CODE_KIND) == PMU_CODE_FIRMWARE;
}

/* A core's table need not list its firmware's events, and the standard ones move those counters. */
static bool add_firmware_movers(const struct planner *planner, candidate_list *candidates)
{
    const struct table *common = planner->common;

    FOR_EACH (candidate, *candidates)
        if (is_firmwares(candidate->event.code))
            return true;
    FOR_EACH (event, common->events)
        if (is_firmwares(event->fields.code) &&
            !add_candidate(planner, common->name, event, candidates))
            return false;
    return true;
}

static void list_event(struct planner *planner, const struct table_event *event)
{
    *LIST_ADD(planner->knowledge.listed) = (struct listed_event){event->name, event->fields.code};
}

static bool plan_table(struct planner *planner, const struct table *table, bool is_common,
                       struct planned_table *planned)
{
    candidate_list candidates = {0};

    planner->knowledge.listed = (listed_events){0};
    FOR_EACH (event, table->events)
        list_event(planner, event);
    FOR_EACH (event, planner->request->raw)
        list_event(planner, event);
    if (!add_table(planner, table, is_common, &candidates))
        return false;
    FOR_EACH (event, planner->request->raw) {
        FOR_EACH (other, candidates)
            if (strcasecmp(other->event.name, event->name) == 0)
                return FAIL(planner->error, "--raw: there is already an event %s", event->name);
        if (!add_candidate(planner, table->name, event, &candidates))
            return false;
    }
    serve_relations(planner, candidates);
    planned_event_list metrics =
        plan_metrics((struct metric_planning){table, planner->common, planner->plan->scope,
                                              &planner->knowledge.words, planner->kernels},
                     candidates);

    *planned =
        (struct planned_table){.name = table->name, .events = chosen_events(planner, candidates)};
    FOR_EACH (metric, metrics)
        *LIST_ADD(planned->events) = *metric;
    if (!add_firmware_movers(planner, &candidates))
        return false;
    planned->stimuli = plan_stimuli(candidates, planner->kernels, planner->knowledge.instructions);
    return true;
}

static bool add_fixed_events(const struct planner *planner, const struct table_set *set,
                             const struct table *common, candidate_list *candidates)
{
    FOR_EACH (listed, common->events) {
        struct table_event event = *listed;
        bool added = false;

        FOR_EACH (candidate, *candidates)
            added |= candidate->event.code == event.fields.code;
        if (!added && fixed_event_is_lacking(set, &event) &&
            !add_candidate(planner, common->name, &event, candidates))
            return false;
    }
    return true;
}

/* The firmware chooses what these count, so they are judged whatever a core's table lists. */
static bool add_firmware_table(const struct planner *planner, candidate_list *candidates)
{
    const struct family *family = planner->request->image->family;
    struct table_request request = {.cpu = family->firmware_table, .arch = family->arch};
    struct table_set set = {0};

    if (request.cpu && !tables_load(&request, &set, planner->error))
        return false;
    FOR_EACH (table, set.tables)
        if (!add_table(planner, table, false, candidates))
            return false;
    return true;
}

/*
 * What the image adds if the PMU advertises it and the table lacks it: the common events that a
 * register can list, whose stimuli serve every table, and the events of fixed counters.
 */
static bool plan_additions(const struct planner *planner, const struct table_set *set,
                           const struct table *common, struct host_plan *plan)
{
    bool (*discoverable)(uint64_t) = planner->request->image->family->encoder->discoverable;
    candidate_list candidates = {0};

    FOR_EACH (event, common->events)
        if (discoverable && discoverable(event->fields.code) &&
            !add_candidate(planner, common->name, event, &candidates))
            return false;

    /* The architecture's own events are the safest that the checks can have. */
    stimulus_list stimuli =
        plan_stimuli(candidates, planner->kernels, planner->knowledge.instructions);
    if (stimuli.count)
        FOR_EACH (table, plan->tables)
            table->stimuli = stimuli;

    if (!add_fixed_events(planner, set, common, &candidates) ||
        !add_firmware_table(planner, &candidates))
        return false;
    serve_relations(planner, candidates);
    plan->common = chosen_events(planner, candidates);
    return true;
}

static bool open_planner(struct planner *planner)
{
    const struct image *image = planner->request->image;

    if (!knowledge_load(image->family->arch, &planner->knowledge, planner->error))
        return false;
    planner->knowledge.facts = planner->plan->facts;

    vocabulary *words = &planner->knowledge.words;
    size_t checked = words->count;
    bool is_rtl = strcmp(facts_get(planner->plan->facts, "evidence") ?: "", "rtl") == 0;
    FOR_EACH (line, image->kernels) {
        struct signature *kernel = LIST_ADD(planner->kernels);

        if (!signature_parse(*line, words, kernel, planner->error))
            return false;
        if (kernel->is_for_rtl && !is_rtl)
            kernel->purposes.count = 0;
        for (; checked < words->count; checked++)
            if (!glob_matches(OWN_QUANTITY "*", words->items[checked].name))
                return FAIL(planner->error,
                            "kernel %s: there is no quantity \"%s\"; see `pmuvet events list "
                            "--quantities`, or begin a new name with " OWN_QUANTITY,
                            kernel->name, words->items[checked].name);
    }
    FOR_EACH (versions, planner->plan->generated) {
        if (planner->generated.count == GENERATED_SAMPLE)
            break;
        if (!signature_parse(versions->items->text, words, LIST_ADD(planner->generated),
                             planner->error) ||
            (planner->plan->settings.steady &&
             !signature_parse(versions->items[versions->count - 1].text, words,
                              LIST_ADD(planner->plainest), planner->error)))
            return false;
    }
    return true;
}

static bool refine_tables(const struct planner *planner, struct table_set *set)
{
    const struct plan_request *request = planner->request;
    struct event_request asked = {scope_values(planner->plan->scope, SCOPE_ONLY),
                                  scope_values(planner->plan->scope, SCOPE_SKIP),
                                  request->attributes, set->chosen};
    struct table raw = {.name = "",
                        .arch = request->tables.arch,
                        .events = {request->raw.items, request->raw.count}};

    FOR_EACH (table, set->tables)
        if (!event_request_apply(&asked, table, planner->error))
            return false;
    return event_request_apply(&asked, &raw, planner->error);
}

bool plan_events(const struct plan_request *request, struct host_plan *plan, struct error *error)
{
    struct table common;
    struct planner planner = {.request = request, .common = &common, .plan = plan, .error = error};
    struct table_set set;

    if (!tables_load(&request->tables, &set, error) || !refine_tables(&planner, &set) ||
        !open_planner(&planner) || !tables_load_common(request->tables.arch, &common, error))
        return false;
    if (!set.chosen && !plan_table(&planner, &common, true, LIST_ADD(plan->tables)))
        return false;
    FOR_EACH (table, set.tables) {
        bool is_common = !request->tables.path && strcmp(table->name, common.name) == 0;

        if (!plan_table(&planner, table, is_common, LIST_ADD(plan->tables)))
            return false;
    }
    FOR_EACH (match, set.matches)
        *LIST_ADD(plan->matches) = (struct planned_match){
            match->pattern, (uint32_t)match->table + 1, request->tables.path ? match->id : ""};
    planner.knowledge.listed = (listed_events){0};
    return plan_additions(&planner, &set, &common, plan);
}
