#include "host/judge/gates.h"

#include "host/base/text.h"

bool gates_state(const struct log *log, const char *name, uint64_t *value)
{
    const char *text = facts_get(log->state, name);

    return text && text_to_number(text, value);
}

const struct log_counter *gates_counter(const struct log *log)
{
    uint64_t number;

    if (gates_state(log, "gate-counter", &number))
        FOR_EACH (counter, log->counters)
            if (counter->number == number)
                return counter;
    return NULL;
}

/* A record that was lost could pass for a register that could not be read. */
const char *gates_explain(const struct log *log)
{
    static const char *(*const explainers[])(const struct log *) = {
        gates_of_cortex_m, gates_of_arm, gates_of_hpm, gates_of_sbi, gates_of_qemu_riscv};
    const char *gate = NULL;

    for (size_t index = 0; log->context_whole && !gate && index < COUNT_OF(explainers); index++)
        gate = explainers[index](log);
    return gate;
}

void gates_apply(struct report *report)
{
    report->blocked = report->log->context_whole && gates_arm_prohibits(report->log);
    FOR_EACH (result, report->results) {
        if (!report->blocked || result->verdict != VERDICT_FAIL)
            continue;
        result->verdict = VERDICT_UNCHECKED;
        result->reason = "the platform prohibits event counting";
        result->observations.count = 0;
        result->strength = STRENGTH_NONE;
    }
}
