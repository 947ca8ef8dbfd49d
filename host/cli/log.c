#include "host/cli/commands.h"
#include "host/cli/output.h"
#include "host/cli/settings.h"
#include "host/log/rewrite.h"

enum exit_status command_log(const struct options *options, struct error *error)
{
    struct output output;
    bool compact = false;

    if (!settings_read_records(options, &compact, error) || !output_choose(options, &output, error))
        return EXIT_MISUSE;
    if (!log_rewrite(options->operands.items[0], compact, output_open(&output), error)) {
        output_discard(&output);
        return EXIT_MISUSE;
    }
    return output_close(&output, error) ? EXIT_PASSED : EXIT_MISUSE;
}
