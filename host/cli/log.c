#include "host/cli/commands.h"
#include "host/cli/output.h"
#include "host/cli/settings.h"
#include "host/log/rewrite.h"

enum exit_status command_log(const struct options *options, struct error *error)
{
    struct output output;
    bool compact = false;
    text_list damage = {0};

    if (!settings_read_records(options, &compact, error) || !output_choose(options, &output, error))
        return EXIT_MISUSE;
    if (!log_rewrite(options->operands.items[0], compact, output_open(&output), &damage, error)) {
        output_discard(&output);
        return EXIT_MISUSE;
    }
    if (!output_close(&output, error))
        return EXIT_MISUSE;
    fflush(stdout);
    FOR_EACH (what, damage)
        fprintf(stderr, "pmuvet: the log is incomplete: %s\n", text_printable(*what));
    return EXIT_PASSED;
}
