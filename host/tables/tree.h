/* perf's layout of folders: which tables lie at or below a path. */
#pragma once

#include "host/base/error.h"
#include "host/base/memory.h"

/* Where a table is, before it is read. */
struct source {
    const char *path; /* a folder or one file */
    const char *name;
    const char *root;    /* its architecture's folder, or NULL outside a tree */
    const char *arch;    /* or NULL where the path does not say */
    const char *pattern; /* on CPU ids, where the table itself has one; else NULL */
};

struct sources {
    LIST(struct source) list;
    bool single; /* the path was itself one table */
};

bool tree_find(const char *path, struct sources *sources, struct error *error);

const char *tree_built_in(void);
bool tree_is_folder(const char *path);

/* The real path, if there is one. */
const char *tree_resolve(const char *path);

/* The files of the table at `path`, a folder or one file. */
text_list tree_table_files(const char *path);

/* The architectures that have an encoder. */
text_list tree_architectures(void);
bool tree_has_encoder(const char *arch);
