#include "host/cli/commands.h"
#include "host/cli/saved.h"
#include "host/cli/warnings.h"

enum exit_status command_diff(const struct options *options, struct error *error)
{
    const char *globs = options_words(options, OPTIONS_OF_GLOBS);
    struct judging judging;
    struct snapshot before;
    struct snapshot after;

    if (!judging_prepare(options, &judging, error) ||
        !reports_choose(options, true, &judging.destinations, error) ||
        !saved_load(&judging, options->operands.items[0], &before, error) ||
        !saved_load(&judging, options->operands.items[1], &after, error) ||
        !comparison_is_fair(&before, &after, error))
        return EXIT_MISUSE;
    if (*globs && !before.entries.count && !after.entries.count) {
        error_format(error, "no result is left by%s", globs);
        return EXIT_MISUSE;
    }

    struct comparison comparison = compare(before, after);
    struct document document = {.comparison = &comparison,
                                .verbose = option_value(options, OPTION_VERBOSE)};
    warnings_add_saved(&document.warnings, &before);
    warnings_add_saved(&document.warnings, &after);
    return reports_write(judging.destinations, &document, error) ? comparison.status : EXIT_MISUSE;
}
