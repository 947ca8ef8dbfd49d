#include "host/cli/output.h"

#include <stdlib.h>
#include <string.h>

#include "host/base/file.h"
#include "host/log/load.h"
#include "wire/glob.h"

static bool spares_data(const struct options *options, const char *path, struct error *error)
{
    const char *log = option_value(options, OPTION_LOG);
    const char *table = option_value(options, OPTION_EVENTS);

    if (log && file_would_replace(path, log))
        return FAIL(error, "%s is in use as --log; name another output", path);
    if (table && file_would_replace(path, table))
        return FAIL(error, "%s is in use as --events; name another output", path);
    return !log_is_in(path) ||
           FAIL(error, "%s holds the log of a run; name another output, or remove it first", path);
}

bool output_spares_data(const struct options *options, struct error *error)
{
    static const enum option_id outputs[] = {OPTION_OUTPUT, OPTION_TABLE_OUTPUT, OPTION_REPORT};

    for (size_t index = 0; index < COUNT_OF(outputs); index++)
        FOR_EACH (path, options->values[outputs[index]])
            if (!spares_data(options, *path, error))
                return false;
    return true;
}

bool output_choose(const struct options *options, struct output *output, struct error *error)
{
    const char *format = option_value(options, OPTION_FORMAT);
    const char *path = option_value(options, OPTION_OUTPUT);

    *output = (struct output){.path = path ? path : "-"};
    output->json = format ? strcasecmp(format, "json") == 0 : glob_matches("*.json", output->path);
    if (format && !output->json && strcasecmp(format, "text") != 0)
        return FAIL(error, "--format is text or json, not \"%s\"", format);
    return file_can_be_written(output->path, error) && output_spares_data(options, error);
}

FILE *output_open(struct output *output)
{
    return output->stream = open_memstream(&output->text, &output->size);
}

bool output_close(struct output *output, struct error *error)
{
    fclose(output->stream);

    bool written =
        file_write(output->path, (struct bytes){(uint8_t *)output->text, output->size}, error);
    free(output->text);
    return written;
}

void output_discard(struct output *output)
{
    fclose(output->stream);
    free(output->text);
}
