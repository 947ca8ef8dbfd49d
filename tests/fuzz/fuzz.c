#include "tests/fuzz/fuzz.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* So that a harness need not load the built-in data for each input. */
#define INPUTS_PER_RELEASE 32

size_t fuzz_releases;

const char *fuzz_write(const char *path, struct bytes bytes)
{
    /* Some file systems write to disk at once a file that was truncated. */
    remove(path);

    FILE *file = fopen(path, "wb");
    FUZZ_ASSERT(file && fwrite(bytes.data, 1, bytes.size, file) == bytes.size && !fclose(file));
    return path;
}

void fuzz_refute(const char *fault)
{
    if (!fault)
        return;
    fprintf(stderr, "This does not hold: %s\n", fault);
    abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static size_t inputs;

    if (inputs++ == 0)
        setlocale(LC_CTYPE, "C.UTF-8");
    fuzz((struct bytes){memcpy(memory_allocate(size + 1), data, size), size});
    if (inputs % INPUTS_PER_RELEASE == 0) {
        memory_release();
        fuzz_releases++;
    }
    return 0;
}
