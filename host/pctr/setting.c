#include "host/pctr/setting.h"

#include <inttypes.h>

#include "pmu/x86/selector.h"

/* Code 0 means "off", unless it is also an event and the options say how to count that. */
static bool turns_off(const struct pctr_family *family, const struct pctr_request *request)
{
    bool meant = request->kernel || request->user || (request->unit_mask && !family->has_cesr);

    return request->code == 0 && !(family->codes[0].events.count && meant);
}

static bool check_code(const struct pctr_family *family, const struct pctr_request *request,
                       struct error *error)
{
    const struct pctr_code *code = &family->codes[request->code];

    if (!code->events.count)
        return FAIL(error, "function %02" PRIx64 " is not supported on %s; -l lists those that are",
                    request->code, family->name);

    const struct table_event *event = code->events.items[0];
    uint64_t counters = pctr_counters(family, code);
    if (code->flags[PCTR_MASK] && !request->unit_mask)
        return FAIL(error,
                    "function %02" PRIx64 " needs a unit mask, such as -m %02" PRIx64 " for %s",
                    request->code, selector_get(SELECTOR_UMASK, event->fields.code), event->name);
    return request->counter == PCTR_ANY_COUNTER || (counters & UINT64_C(1) << request->counter) ||
           FAIL(error, "function %02" PRIx64 " (%s) works only on counter %d", request->code,
                event->name, __builtin_ctzll(counters));
}

static uint64_t unit_mask_of(const struct pctr_request *request, const struct pctr_code *code)
{
    uint64_t mask = request->unit_mask;

    if (code->flags[PCTR_STATES])
        mask |= request->states;
    if (code->flags[PCTR_STATES] && !(mask & PCTR_ALL_STATES))
        mask |= PCTR_ALL_STATES;
    if (code->flags[PCTR_AGENT] && request->all_agents)
        mask |= PCTR_ALL_AGENTS;
    return mask;
}

static void encode_cesr(const struct pctr_request *request, struct pctr_setting *setting)
{
    setting->selector = request->code | (request->clocks ? CESR_CLOCKS : 0);
    setting->value =
        setting->selector | (setting->kernel ? CESR_KERNEL : 0) | (setting->user ? CESR_USER : 0);
}

static void encode_selector(const struct pctr_request *request, const struct pctr_code *code,
                            struct pctr_setting *setting)
{
    setting->selector = selector_put(SELECTOR_EVENT, request->code) |
                        selector_put(SELECTOR_UMASK, unit_mask_of(request, code)) |
                        selector_put(SELECTOR_EDGE, request->edge || code->flags[PCTR_EDGE]) |
                        selector_put(SELECTOR_INV, request->invert) |
                        selector_put(SELECTOR_CMASK, request->threshold);
    setting->value = setting->selector | selector_put(SELECTOR_OS, setting->kernel) |
                     selector_put(SELECTOR_USR, setting->user) |
                     selector_put(SELECTOR_EN, setting->code != NULL);
}

bool pctr_setting_make(const struct pctr_family *family, const struct pctr_request *request,
                       struct pctr_setting *setting, struct error *error)
{
    const struct pctr_code *code = &family->codes[request->code];
    bool off = turns_off(family, request);
    bool both_modes = !off && !request->kernel && !request->user;

    if (request->counter != PCTR_ANY_COUNTER && request->counter >= family->counters)
        return FAIL(error, "only %u counters are supported on %s: 0 and 1", family->counters,
                    family->name);
    if (!off && !check_code(family, request, error))
        return false;

    *setting = (struct pctr_setting){.code = off ? NULL : code,
                                     .counter = (uint32_t)request->counter,
                                     .kernel = request->kernel || both_modes,
                                     .user = request->user || both_modes};
    if (request->counter == PCTR_ANY_COUNTER)
        setting->counter = off ? 0 : (uint32_t)__builtin_ctzll(pctr_counters(family, code));
    if (family->has_cesr)
        encode_cesr(request, setting);
    else
        encode_selector(request, code, setting);
    return true;
}
