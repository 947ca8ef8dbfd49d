#include "host/log/source.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#define PIECE 65536

bool source_fits(size_t size, size_t limit, struct error *error)
{
    return size <= limit || FAIL(error, "larger than the limit of %zu MiB", limit / MEBIBYTE);
}

const char *source_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

static bool pour(gzFile file, struct source *source, struct error *error)
{
    uint8_t piece[PIECE];
    size_t total = 0;
    int status;

    for (int size; (size = gzread(file, piece, sizeof(piece))) > 0;) {
        total += (size_t)size;
        if (!source_fits(total, source->limit, error) ||
            !source->take(source->context, (struct bytes){piece, (size_t)size}, error))
            return false;
    }
    gzerror(file, &status);
    if (status == Z_ERRNO)
        return FAIL(error, "%s", strerror(errno));
    if (status != Z_OK)
        source->damage = "the compressed file is cut short or damaged";
    return true;
}

bool source_read(const char *path, struct source *source, struct error *error)
{
    bool named = strcmp(path, "-") != 0;
    gzFile file = named ? gzopen(path, "rbe") : gzdopen(dup(STDIN_FILENO), "rb");
    struct stat status = {0};

    if (!file)
        return FAIL(error, "%s: %s", path, strerror(errno));
    if (!source->peeks)
        file_keep(named ? path : "/dev/stdin");
    if (named)
        stat(path, &status);

    bool whole =
        source_fits((size_t)status.st_size, source->limit, error) && pour(file, source, error);
    gzclose(file);
    return whole || FAIL(error, "%s: %s", source_name(path), error->message);
}
