/* x86 CPU ids, and hybrid parts, whose one folder holds a table for each type of core. */
#pragma once

#include "host/tables/tables.h"

/* perf's spelling of a Unit that is a type of core, such as "cpu_atom". NULL for any other. */
const char *x86_core_type(const char *unit);

/* Takes the type off a name like "alderlake/cpu_atom", and returns it or NULL. */
const char *x86_take_core_type(const char **cpu);

/* Whether a mapfile's id starts with a vendor's name, as x86 ids alone do. */
bool x86_is_id(const char *id);

/* Returns NULL, or what is wrong with the id. */
const char *x86_read_id(const char *id, const char **pattern);

/*
 * Gives each type of core its own table, or keeps only `wanted`, and lets the patterns cover what
 * follows the model in an image's id.
 */
bool x86_split_tables(struct table_set *set, const char *wanted, struct error *error);
