#include "host/run/faults.h"

#include <string.h>

#include "host/cli/commands.h"
#include "host/cli/output.h"
#include "host/report/page.h"

struct listing {
    struct target target;
    fault_list faults;
};

static void print_listing(FILE *out, const struct listing *listing)
{
    int width = 0;

    FOR_EACH (fault, listing->faults)
        if ((int)strlen(fault->name) > width)
            width = (int)strlen(fault->name);
    FOR_EACH (fault, listing->faults)
        page_line(out, "%-18s %-*s %-12s %s%s%s", listing->target.name, width, fault->name,
                  fault->class, fault->description, fault->unseen ? ". NOT CAUGHT: " : "",
                  fault->unseen ?: "");
}

enum exit_status command_faults(const struct options *options, struct error *error)
{
    text_list names = options->operands.count ? options->operands : target_files();
    LIST(struct listing) listings = {0};
    struct output output;

    if (!output_choose(options, &output, error))
        return EXIT_MISUSE;
    FOR_EACH (name, names) {
        struct listing *listing = LIST_ADD(listings);

        if (!target_load(*name, &listing->target, error) ||
            !faults_load(&listing->target, &listing->faults, error))
            return EXIT_MISUSE;
        if (options->operands.count && !listing->target.faults) {
            error_format(error, "%s is not a model, so it takes no faults", *name);
            return EXIT_MISUSE;
        }
    }

    FILE *out = output_open(&output);
    FOR_EACH (listing, listings)
        print_listing(out, listing);
    return output_close(&output, error) ? EXIT_PASSED : EXIT_MISUSE;
}
