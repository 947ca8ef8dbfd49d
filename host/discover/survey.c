/*
 * Each code gets one of these kinds:
 * - `exact`: a sum of quantities gives the count in every kernel that can test it. A note names any
 *   other that moves the event.
 * - `cycles`: it agrees with the core's count of cycles, or a whole multiple of it.
 * - `pace`: the driver takes it for the core's cycles, and the others are held against it, so
 *   nothing can confirm it.
 * - `several`: more than one sum fits, and no kernel tells them apart.
 * - `trend`: it is high where the quantity is, and low elsewhere. "One for one" if the counts are
 *   equal wherever a signature gives the quantity.
 * - `unconfirmed`: no other kernel could test the fit.
 * - `none`: nothing fits, and the kernels that move it most are named.
 *
 * The fit is made on the one counter that met every kernel: the lowest that moved, or one that
 * agrees with it (tests/target/joint.c). The others get the first two kernels that move
 * the event, and one in 16 of all. A counter that differs there is named, and left out of the
 * table's `Counter`.
 *
 * An event that needs an extra register is in no list and names no code, since a sweep writes none.
 */
#include "host/discover/survey.h"

#include <string.h>

#include "host/base/text.h"
#include "host/family/code.h"
#include "host/judge/silence.h"
#include "host/plan/unknowns.h"
#include "pmu/capability.h"

static bool has_code(code_list codes, uint64_t code)
{
    FOR_EACH (other, codes)
        if (*other == code)
            return true;
    return false;
}

static bool is_whole(const struct kernel_table *kernels, const struct log_event *event)
{
    FOR_EACH (logged, event->probes)
        if (!kernels->by_number[logged->kernel].logged)
            return false;
    return kernel_table_has_all(kernels, event) && !event->mishap;
}

/* A sum may lack a term that only the kernels which were not measured have. */
static struct found_code examine(const struct survey *survey, const struct kernel_table *kernels,
                                 const struct log_event *event)
{
    struct found_code found = {.event = event, .code = event->code, .confined = event->confined};
    struct fitted_sum *fit = &found.fit;

    if (!is_whole(kernels, event)) {
        fit->kind = FITTED_NONE;
        *LIST_ADD(fit->notes) = event->mishap ?: "records that it needs are missing from the log";
        return found;
    }
    *fit = identify_event(kernels, event);
    if (!survey->swept && fit->kind < FITTED_PACE)
        fit->kind = FITTED_UNCONFIRMED;
    if (fit->kernels < survey->core->kernels.count)
        *LIST_ADD(fit->notes) = text_format("it was measured in only %zu of the %zu kernels",
                                            fit->kernels, survey->core->kernels.count);
    if (fit->dissenting) {
        found.confined = fit->agreeing;
        *LIST_ADD(fit->notes) = text_format(
            "it counts something else on %s, which --counter can single out",
            text_join(core_counter_names(&survey->core->profile, fit->dissenting), ", "));
    }
    return found;
}

/* Where no programmable counter ever moved, the fault may lie with the counters. */
static const char *find_obstacle(const struct survey *survey, code_list swept)
{
    uint64_t programmable = 0;
    uint64_t dead = 0;

    if (survey->core->profile.not_started)
        return text_format("the core did not start: %s", survey->core->profile.not_started);
    FOR_EACH (counter, survey->core->profile.counters) {
        programmable |=
            counter->capabilities & PMU_PROGRAMMABLE ? UINT64_C(1) << counter->number : 0;
        dead |= strcmp(counter->life, "dead") == 0 ? UINT64_C(1) << counter->number : 0;
    }
    FOR_EACH (event, survey->core->events)
        FOR_EACH (logged, event->probes)
            if (logged->counters & programmable)
                return NULL;
    if (!swept.count || (swept.items[0] & PMU_CODE_KIND) || survey->core->profile.no_pmu)
        return NULL;
    if (!programmable)
        return "no counter here takes a raw code; fixed ones are swept as in --codes fixed:0..31";
    if (programmable & ~dead)
        return NULL;
    return silence_explain(survey->core, (struct scope){0}).text
               ?: "no programmable counter counted when it was tried";
}

bool survey_make(struct survey *survey, struct error *error)
{
    struct knowledge knowledge = {0};
    code_list swept = {0};

    survey->swept =
        survey->core->context_whole ? facts_get(survey->core->profile.facts, LOG_SWEEP_FACT) : NULL;
    if (!vocabulary_load(survey->family->arch, &knowledge.words, error) ||
        (survey->swept && !unknowns_parse(survey->swept, survey->family, &swept, error)))
        return false;
    survey->swept_count = swept.count;

    struct kernel_table kernels = kernel_table_open(survey->core, &knowledge, NULL);
    code_list seen = {0};
    FOR_EACH (event, survey->core->events) {
        if (survey->swept && event->mishap && !event->probes.count) {
            *LIST_ADD(survey->trapped) = code_text(event->code);
        } else if (survey->swept ||
                   ((event->probes.count || event_moves(event)) && !has_code(seen, event->code))) {
            *LIST_ADD(seen) = event->code;
            *LIST_ADD(survey->codes) = examine(survey, &kernels, event);
        }
    }
    FOR_EACH (kernel, survey->core->profile.unfit)
        if (strstr(kernel->reason, "trapped") || strstr(kernel->reason, "hung"))
            *LIST_ADD(survey->kernels_trapped) = kernel->name;
    survey->obstacle = find_obstacle(survey, swept);
    if (survey->table)
        survey_compare(survey, &kernels, swept);
    return true;
}
