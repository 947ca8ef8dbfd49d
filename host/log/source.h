/* A saved file, which may be compressed with gzip, piece by piece. */
#pragma once

#include "host/base/file.h"

struct source {
    /* Returns false, with a message in `error`, to stop. */
    bool (*take)(void *context, struct bytes piece, struct error *error);
    void *context;
    size_t limit;       /* in bytes, after gunzip too */
    bool peeks;         /* the file is no input, so the command may still replace it */
    const char *damage; /* set if the compressed data breaks off, or is wrong */
};

/* Reads `path`, or standard input for "-". Messages name the file. */
bool source_read(const char *path, struct source *source, struct error *error);

/* For a message. */
const char *source_name(const char *path);

/* Fails with the message for a size past the limit. */
bool source_fits(size_t size, size_t limit, struct error *error);
