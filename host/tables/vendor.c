#include "host/tables/vendor.h"

#include <string.h>
#include <unistd.h>

#include "host/base/text.h"
#include "host/tables/document.h"
#include "host/tables/mapfile.h"

static bool is_listed(const struct sources *sources, const char *root, const char *name)
{
    FOR_EACH (source, sources->list)
        if (source->root == root && strcmp(source->name, name) == 0)
            return true;
    return false;
}

bool vendor_add_intel(const char *root, const char *path, struct sources *sources)
{
    const char *below = text_format("%s/", tree_resolve(path));
    const char *arch = NULL;
    mapfile_rows rows = {0};

    /* A mistake in the mapfile is reported where the mapfile is needed. */
    mapfile_read(root, &arch, &rows, &(struct error){0});
    FOR_EACH (row, rows)
        if (row->file && access(row->file, F_OK) == 0 && !is_listed(sources, root, row->table) &&
            strncmp(text_format("%s/", tree_resolve(row->file)), below, strlen(below)) == 0)
            *LIST_ADD(sources->list) = (struct source){row->file, row->table, root, arch, NULL};
    sources->single = sources->list.count == 1 && !tree_is_folder(path);
    return sources->list.count > 0;
}

static const char *arm_name(const char *path, const struct table_document *document)
{
    const char *file = basename(path);

    return text_format("%s%.*s", document->family ?: "", (int)(strlen(file) - strlen(".json")),
                       file);
}

bool vendor_add_arm(text_list paths, struct sources *sources)
{
    FOR_EACH (path, paths) {
        struct table_document document;
        bool opened = document_open(*path, &document, &(struct error){0});
        bool arms = opened && document.format == DOCUMENT_ARM && document.arch;

        if (opened)
            document_close(&document);
        if (!arms && !sources->list.count)
            return false;

        /* One that cannot be read is listed, so that naming it gives the cause. */
        if (arms || !opened)
            *LIST_ADD(sources->list) = (struct source){
                .path = *path,
                .name = arm_name(*path, &document),
                .pattern = document.midr ? mapfile_midr_pattern(document.midr) : NULL};
    }
    sources->single = sources->list.count == 1;
    return sources->list.count > 0;
}
