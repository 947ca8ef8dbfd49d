/* Runs a command and takes down its console until the run ends. */
#pragma once

#include "host/base/file.h"

struct capture_request {
    text_list command;
    const char *input;  /* to type on its standard input, or NULL */
    const char *prompt; /* what the console must show first, or NULL */
    double timeout;     /* seconds */
    const char *log;    /* a file to write as the console arrives, or NULL */
};

struct capture {
    struct bytes text;
    const char *trouble; /* why it ended before the end record, or NULL */
};

/* Fails only if the command cannot be started, or the log cannot be written. */
bool capture_run(const struct capture_request *request, struct capture *capture,
                 struct error *error);
