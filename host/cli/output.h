/* Where a command's output goes, and in which format. */
#pragma once

#include "host/cli/options.h"

struct output {
    FILE *stream; /* in memory until output_close(), so that a file appears whole */
    bool json;
    const char *path;
    char *text;
    size_t size;
};

/* Refuses any -o that would cost a log, or the table of --events. */
bool output_spares_data(const struct options *options, struct error *error);

/* Checks --format and -o. Call it before any slow work. */
bool output_choose(const struct options *options, struct output *output, struct error *error);

FILE *output_open(struct output *output);
bool output_close(struct output *output, struct error *error);

/* In place of output_close(): writes nothing. */
void output_discard(struct output *output);
