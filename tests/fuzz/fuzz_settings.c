/* Errata and target files, or a mapfile if the input has no brace. */
#include <string.h>
#include <sys/stat.h>

#include "host/judge/errata.h"
#include "host/run/target.h"
#include "host/tables/mapfile.h"
#include "tests/fuzz/fuzz.h"
#include "wire/pattern.h"

static void read_mapfile(struct bytes input)
{
    const char *arch = NULL;
    mapfile_rows rows = {0};

    mkdir("cpu", S_IRWXU);
    fuzz_write("cpu/core.json", input);
    fuzz_write(MAPFILE_NAME, input);
    if (mapfile_read(".", &arch, &rows, &(struct error){0}))
        FOR_EACH (row, rows)
            FUZZ_ASSERT(!pattern_check(row->pattern));
}

static void read_target(const char *path)
{
    struct target target;
    struct error error = {0};

    if (target_load(path, &target, &error) &&
        target_configure(&target, "9.2.0", (text_list){0}, &error))
        FOR_EACH (word, target.command)
            target_expand(*word, target.parameters);
}

void fuzz(struct bytes input)
{
    if (!memchr(input.data, '{', input.size)) {
        read_mapfile(input);
        return;
    }

    const char *path = fuzz_write("settings.json", input);
    erratum_list errata;

    read_target(path);
    if (strcasestr((const char *)input.data, "Deviations"))
        errata_load((text_list){&path, 1}, &errata, &(struct error){0});
}
