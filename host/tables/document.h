/* One file of a table, in any format, as objects with perf's keys. */
#pragma once

#include "host/base/json.h"

enum document_format {
    DOCUMENT_PERF,
    DOCUMENT_ARM,
    DOCUMENT_INTEL,
    DOCUMENT_SHEET,
};

struct table_document {
    const char *path;
    enum document_format format;
    json_t *objects;    /* an array */
    LIST(size_t) lines; /* where each starts */
    size_t loose_line;  /* of the first comment or trailing comma in JSON, or 0 */
    const char *arch;   /* where a vendor's format says; else NULL */
    uint64_t midr;      /* of the core that Arm's file describes, or 0 */
    const char *family; /* what goes before the name of its table: "arm/", "armv7/" or "" */
};

/* Close it only after success. */
bool document_open(const char *path, struct table_document *document, struct error *error);
void document_close(struct table_document *document);

/* Takes over `object`, which may be NULL. */
void document_add(struct table_document *document, json_t *object, size_t line);

/* The files that make a folder a table: its JSON files or, if it has none, its CSV files. */
text_list document_paths(const char *folder);
