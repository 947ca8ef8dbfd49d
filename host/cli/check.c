#include <string.h>

#include "host/base/text.h"
#include "host/cli/commands.h"
#include "host/cli/judging.h"

static bool read_run_number(const char *text, size_t *run, struct error *error)
{
    uint64_t number = LOG_LAST_WHOLE_RUN;

    if (text && strcasecmp(text, "last") == 0)
        number = LOG_LAST_RUN;
    else if (text && (!text_to_number(text, &number) || !number || number > UINT32_MAX))
        return FAIL(error, "--run takes a number from 1, or last, not \"%s\"", text);
    *run = (size_t)number;
    return true;
}

enum exit_status command_check(const struct options *options, struct error *error)
{
    struct judging judging;
    struct log log;
    size_t run;

    if (!judging_prepare(options, &judging, error) ||
        !read_run_number(option_value(options, OPTION_RUN), &run, error) ||
        !log_load(options->operands.items[0], run, &log, error))
        return EXIT_MISUSE;
    judging.log_path = options->operands.items[0];
    judging.request.only = options->values[OPTION_ONLY];
    judging.request.skip = options->values[OPTION_SKIP];
    return judging_finish(&judging, &log, error);
}
