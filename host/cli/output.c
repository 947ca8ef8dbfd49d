#include "host/cli/output.h"

#include <stdlib.h>
#include <string.h>

#include "host/base/file.h"
#include "wire/glob.h"

bool output_choose(const struct options *options, struct output *output, struct error *error)
{
    const char *format = option_value(options, OPTION_FORMAT);
    const char *path = option_value(options, OPTION_OUTPUT);

    *output = (struct output){.path = path ? path : "-"};
    output->json = format ? strcasecmp(format, "json") == 0 : glob_matches("*.json", output->path);
    if (format && !output->json && strcasecmp(format, "text") != 0)
        return FAIL(error, "--format is text or json, not \"%s\"", format);
    return file_can_be_written(output->path, error);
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
