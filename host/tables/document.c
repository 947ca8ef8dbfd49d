#include "host/tables/document.h"

#include <string.h>

#include "host/base/typed.h"
#include "host/tables/arm_json.h"
#include "host/tables/mapfile.h"
#include "host/tables/sheet.h"
#include "wire/glob.h"

#define LIST_KEY "Events"

static json_t *member(json_t *object, const char *wanted)
{
    const char *key;
    json_t *value;

    json_object_foreach (object, key, value)
        if (typed_same_word(key, wanted))
            return value;
    return NULL;
}

static bool read_json(char *text, struct table_document *document, struct error *error)
{
    struct json_layout layout = {.list_key = LIST_KEY};
    json_t *root;
    json_t *item;
    size_t index;

    if (!json_text_load(document->path, text, &root, &layout, error))
        return false;
    document->loose_line = layout.loose_line;

    json_t *list = json_is_array(root) ? root : member(root, LIST_KEY);
    bool arm = list != root && arm_json_open(root, list, document);
    if (member(root, "Header") && json_is_array(list)) {
        document->format = DOCUMENT_INTEL;
        document->arch = "x86";
    }
    if (!json_is_array(list))
        document_add(document, json_incref(root), layout.first_line);
    json_array_foreach (list, index, item)
        document_add(document, arm ? arm_json_event(item) : json_incref(item),
                     index < layout.item_lines.count ? layout.item_lines.items[index] : 1);
    json_decref(root);
    return true;
}

/* A pipe has no extension. */
static bool is_json(const char *path, const char *text)
{
    return glob_matches("*.json", path) ||
           (!glob_matches("*.?sv", path) && strchr("[{/", text[strspn(text, " \t\r\n")]));
}

bool document_open(const char *path, struct table_document *document, struct error *error)
{
    char *text;

    *document = (struct table_document){.path = path};
    if (!typed_file_read(path, JSON_FILE_LIMIT, &text, error))
        return false;

    document->objects = json_array();

    bool read =
        is_json(path, text) ? read_json(text, document, error) : sheet_read(text, document, error);
    memory_free(text);
    if (!read)
        document_close(document);
    return read;
}

void document_close(struct table_document *document)
{
    json_decref(document->objects);
    document->objects = NULL;
}

void document_add(struct table_document *document, json_t *object, size_t line)
{
    if (!object)
        return;
    json_array_append_new(document->objects, object);
    *LIST_ADD(document->lines) = line;
}

static text_list paths_but(const char *folder, const char *suffix, const char *left_out)
{
    text_list all = file_list(folder, suffix);
    text_list paths = {0};

    FOR_EACH (path, all)
        if (strcasecmp(basename(*path), left_out) != 0)
            *LIST_ADD(paths) = *path;
    return paths;
}

text_list document_paths(const char *folder)
{
    text_list paths = paths_but(folder, ".json", "metricgroups.json");

    return paths.count ? paths : paths_but(folder, ".csv", MAPFILE_NAME);
}
