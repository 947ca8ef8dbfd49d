#include "host/plan/part.h"

#include <string.h>

#include "host/base/text.h"
#include "wire/image.h"

/* Beside the plan's: the driver's own two, and a few for the search to fill. */
#define SPARE_STIMULI 4

static bool is_asked_for(const struct part *part, const struct planned_event *event)
{
    FOR_EACH (place, part->events)
        if (*place == event->place)
            return !(event->flags & PLAN_EVENT_ELSEWHERE);
    return false;
}

static bool is_partner(const struct part *part, planned_event_list events, uint64_t code)
{
    FOR_EACH (event, events)
        FOR_EACH (partner, event->partners)
            if (*partner == code && is_asked_for(part, event))
                return true;
    return false;
}

static bool gets_kernel(const struct part *part, const struct planned_event *event, uint32_t number)
{
    if (!part->generated_are_dealt || !part->generated)
        return true;
    FOR_EACH (essential, event->essential)
        if (*essential == number)
            return true;
    return false;
}

/* With lists of its own for whatever names a kernel. */
static struct planned_table narrow_table(const struct part *part, const struct planned_table *whole)
{
    struct planned_table table = {.name = whole->name};

    FOR_EACH (stimulus, whole->stimuli)
        *LIST_ADD(table.stimuli) = *stimulus;
    FOR_EACH (event, whole->events) {
        struct planned_event copy = *event;

        if (!is_asked_for(part, event) && !is_partner(part, whole->events, event->code))
            continue;
        copy.flags |= is_asked_for(part, event) ? 0 : PLAN_EVENT_ELSEWHERE;
        copy.kernels = (__typeof__(copy.kernels)){0};
        FOR_EACH (kernel, event->kernels)
            if (gets_kernel(part, event, kernel->number))
                *LIST_ADD(copy.kernels) = *kernel;
        *LIST_ADD(table.events) = copy;
    }
    return table;
}

typedef LIST(uint32_t *) kernel_use_list;

static kernel_use_list kernel_uses(const struct host_plan *plan)
{
    kernel_use_list uses = {0};

    FOR_EACH (table, plan->tables) {
        FOR_EACH (stimulus, table->stimuli)
            *LIST_ADD(uses) = &stimulus->kernel;
        FOR_EACH (event, table->events)
            FOR_EACH (kernel, event->kernels)
                *LIST_ADD(uses) = &kernel->number;
    }
    return uses;
}

/* Adds the kernels that the plan names and the screening ones, and gives them new numbers. */
static void keep_kernels(const struct object *object, struct host_plan *plan, section_list *entries)
{
    kernel_use_list uses = kernel_uses(plan);
    uint32_t old_number = 0;
    uint32_t new_number = 0;

    FOR_EACH (section, object->sections) {
        if (section->kind != SECTION_KERNEL)
            continue;

        bool is_kept = strstr(section->text, " for=all ");
        FOR_EACH (use, uses) {
            is_kept |= **use == old_number;
            **use = **use == old_number ? new_number : **use;
        }
        if (is_kept)
            *LIST_ADD(*entries) = (uint32_t)(section - object->sections.items);
        new_number += is_kept;
        old_number++;
    }
}

/* The rest keep their names, so that the log can say that they were left out. */
static void keep_generated(struct host_plan *plan, size_t count)
{
    __typeof__(plan->generated) whole = plan->generated;

    plan->generated = (__typeof__(whole)){0};
    plan->settings.generated_size = 0;
    plan->settings.generated_asked &= count > 0;
    FOR_EACH (versions, whole) {
        planned_code_list *kept = LIST_ADD(plan->generated);

        if (plan->generated.count <= count) {
            *kept = *versions;
            plan->settings.generated_size +=
                (uint32_t)round_up(versions->items->code.size, PLAN_CODE_ALIGNMENT);
        } else {
            text_list words = text_split(versions->items->text, " ");

            words.count = 2;
            *LIST_ADD(*kept) = (struct planned_code){text_join(words, " ")};
        }
    }
}

/* A small image's PMU advertises no events, so the common ones have no use. */
static struct host_plan narrow(const struct host_plan *whole, const struct part *part,
                               struct link_request *request)
{
    struct host_plan plan = *whole;
    const struct {
        const char *purpose;
        bool is_wanted;
    } options[] = {{"checks", part->checks.count},    {"events", part->events.count},
                   {"search", part->searches},        {"matches", plan.matches.count},
                   {"tree", whole->bench.needs_tree}, {"unknowns", false}};

    for (size_t index = 0; index < COUNT_OF(options); index++)
        if (!options[index].is_wanted)
            *LIST_ADD(request->unwanted) = options[index].purpose;
    plan.tree = whole->bench.needs_tree ? plan.tree : (struct bytes){0};
    if (part->generated_are_dealt) {
        plan.generated.items += part->first_generated;
        plan.generated.count = part->generated;
    }
    plan.generated.count = part->events.count ? plan.generated.count : 0;
    keep_generated(&plan, part->events.count ? part->generated : 0);
    plan.work = part->events.count ? plan.work : NULL;
    plan.common = (planned_event_list){0};
    plan.tables = (__typeof__(plan.tables)){0};
    FOR_EACH (table, whole->tables)
        *LIST_ADD(plan.tables) = narrow_table(part, table);
    FOR_EACH (check, part->checks)
        *LIST_ADD(request->entries) = (uint32_t)*check;
    keep_kernels(request->image->object, &plan, &request->entries);
    request->traits = BENCH_TRAIT_PART;
    return plan;
}

static void keep_everything(const struct object *object, section_list *entries)
{
    FOR_EACH (section, object->sections)
        if (section->kind == SECTION_CHECK || section->kind == SECTION_KERNEL)
            *LIST_ADD(*entries) = (uint32_t)(section - object->sections.items);
}

static uint64_t least_scratch(const struct host_plan *plan)
{
    size_t stimuli = 0;

    FOR_EACH (table, plan->tables)
        stimuli = table->stimuli.count > stimuli ? table->stimuli.count : stimuli;

    uint64_t code = plan->settings.generated_size;

    if (code)
        code += (plan->generated.count + 2) * PLAN_CODE_ALIGNMENT; /* for a list of their places */
    uint64_t memory = plan->work ? work_demand(&plan->work->layout, plan->work->repeats) : 1;

    return round_up(memory, IMAGE_SMALL_KERNEL_MEMORY) + round_up(code, IMAGE_SMALL_KERNEL_MEMORY) +
           round_up((stimuli + SPARE_STIMULI) * IMAGE_SMALL_STIMULUS_SIZE,
                    IMAGE_SMALL_KERNEL_MEMORY);
}

static bool make_request(const struct host_plan *whole, const struct image *image,
                         const struct part *part, struct link_request *request, struct error *error)
{
    uint32_t harness = object_section_named(image->object, IMAGE_SECTION_HARNESS);

    *request = (struct link_request){image, &whole->bench};

    struct host_plan plan = part->is_lean ? narrow(whole, part, request) : *whole;
    if (!part->is_lean)
        keep_everything(image->object, &request->entries);
    if (harness && plan.settings.generated_size)
        *LIST_ADD(request->entries) = harness;
    if (!plan.work)
        *LIST_ADD(request->unwanted) = "work";
    request->scratch = least_scratch(&plan);
    return plan_encode(&plan, &request->plan, error);
}

struct demand part_demand(const struct host_plan *plan, const struct image *image,
                          const struct part *part)
{
    struct link_request request;

    if (!make_request(plan, image, part, &request, &(struct error){0}))
        request.plan.size = PLAN_SIZE_MAX;
    return link_demand(&request);
}

bool part_link(const struct host_plan *plan, const struct image *image, struct packed *packed,
               struct error *error)
{
    struct link_request request;

    return make_request(plan, image, &plan->part, &request, error) &&
           link_image(&request, packed, error);
}
