/* Finding a table by the name that a user gives. */
#pragma once

#include "host/tables/tree.h"

/* Whether the table may be used where `arch` is wanted. NULL wants any that has an encoder. */
bool choose_suits(const struct source *source, const char *arch);

/* The same, with a message. */
bool choose_check_arch(const struct source *source, const char *arch, struct error *error);

/* The one table that `cpu` names, in any case, whole or by its last parts. */
bool choose_by_name(struct sources *sources, const char *cpu, const char *arch,
                    struct source *chosen, struct error *error);

/* The same, but a table outside a tree can take a built-in one's name, and so its expectations. */
bool choose_or_adopt(struct sources *sources, const char *cpu, const char *arch,
                     struct source *chosen, struct error *error);

/* tree_find() for the path of --events, which is NULL for the built-in tables. */
bool choose_sources(const char *path, struct sources *sources, struct error *error);
