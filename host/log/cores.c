#include "host/log/cores.h"

#include <string.h>

#include "host/base/text.h"

const struct log *log_core(const struct log *log, uint64_t number)
{
    while (log && log->core != number)
        log = log->next_core;
    return log;
}

bool log_has_cores(const struct log *log)
{
    return log->next_core || strchr(facts_get(log->facts, "cores") ?: "", ',');
}

const char *log_on_core(const struct log *core)
{
    return log_has_cores(core) ? text_format(" on cpu%u", core->core) : "";
}

const char *log_no_pmu(const struct log *log)
{
    const char *reason = NULL;

    FOR_EACH_CORE (core, log) {
        if (!core->no_pmu && !core->no_core)
            return NULL;
        reason = reason ?: core->no_pmu;
    }
    return reason;
}
