#include "host/log/kinship.h"

#include <stdlib.h>
#include <string.h>

#include "host/base/text.h"
#include "host/log/cores.h"

static const char *const platform_facts[] = {"image", "version", "cpu",      "mode",
                                             "table", "driver",  "evidence", "fault"};

const char *kinship_of_fact(const struct log *log, const struct log *model, const char *name)
{
    const char *own = facts_get(log->facts, name);
    const char *usual = facts_get(model->facts, name);

    if ((!own && !log->context_whole) || (!usual && !model->context_whole) ||
        strcmp(own ?: "", usual ?: "") == 0)
        return NULL;
    return text_format("its %s is %s, not %s", name, own ?: "not given", usual ?: "absent");
}

const char *kinship_of_platform(const struct log *log, const struct log *model)
{
    FOR_EACH_CORE (core, log) {
        const struct log *twin = log_core(model, core->core);

        if (!twin || twin->no_core || core->no_core)
            continue;
        for (size_t index = 0; index < COUNT_OF(platform_facts); index++) {
            const char *difference = kinship_of_fact(core, twin, platform_facts[index]);

            if (difference)
                return text_format("%s%s", difference, log_on_core(core));
        }
    }
    return NULL;
}

static int compare_numbers(const void *left, const void *right)
{
    return strverscmp(*(const char *const *)left, *(const char *const *)right);
}

/* In order, since the fact lists the boot core first and any may boot. NULL if that was lost. */
static const char *cores_text(const struct log *log)
{
    text_list cores = text_split(facts_get(log->facts, "cores") ?: "", ",");

    if (!cores.count)
        return log->context_whole ? text_format("%u", log->core) : NULL;
    qsort(cores.items, cores.count, sizeof(*cores.items), compare_numbers);
    return text_join(cores, ",");
}

const char *kinship_of_cores(const struct log *log, const struct log *model)
{
    const char *own = cores_text(log);
    const char *usual = cores_text(model);

    if (!own || !usual || strcmp(own, usual) == 0)
        return NULL;
    return text_format("its cores are %s, not %s", own, usual);
}
