#include "host/base/text.h"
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

    struct comparison comparison = compare(before, after);
    if (*globs && !comparison.changes.count && !comparison.unchanged) {
        error_format(error, "no result is left by%s", globs);
        return EXIT_MISUSE;
    }

    struct document document = {.comparison = &comparison,
                                .verbose = option_value(options, OPTION_VERBOSE)};
    if (*globs)
        *LIST_ADD(document.warnings) = text_format("only what is left by%s was compared", globs);
    warnings_add_idle_globs(&document.warnings, options, &after);
    warnings_add_saved(&document.warnings, &before);
    warnings_add_saved(&document.warnings, &after);
    return reports_write(judging.destinations, &document, error) ? comparison.status : EXIT_MISUSE;
}
