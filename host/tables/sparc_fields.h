/* The keys of SPARC tables: a code for each counter, and the T-series' attributes. */
#pragma once

#include "host/tables/entry.h"
#include "host/tables/tables.h"
#include "pmu/sun4v/code.h"

/* `arch` may be NULL. */
bool sparc_is_arch(const char *arch);

/* Fills in the event's fields, attributes and generic names. */
bool sparc_fields_read(const struct entry *entry, const char *arch, struct table_event *event,
                       struct error *error);

/*
 * Folds an attribute, written NAME=VALUE or NAME, into a T-series code. Returns NULL, or why that
 * chip refuses it.
 */
const char *sparc_add_attribute(const char *attribute, enum sun4v_chip chip, uint64_t *code);

/* Gives an entry the keys that spell out a SPARC64 event: its counters, and a code for each. */
void sparc_fields_write(const struct pmu_event *event, json_t *entry);
