/* Event tables in Linux perf's format or another, the user's or the built-in ones, as plain data.
 */
#pragma once

#include "host/base/error.h"
#include "host/base/memory.h"
#include "pmu/encoder.h"

#define TABLE_NAME_MAX   120   /* characters in an event's name */
#define TABLE_EVENTS_MAX 65536 /* events in one table */

struct table_event {
    const char *name;        /* unique within its table, ignoring case */
    const char *description; /* may be empty */
    struct pmu_event_fields fields;
    const char *counts;    /* the Counts key, not yet parsed, or NULL */
    const char *core_type; /* on a hybrid x86 part, the Unit; else NULL */
    const char *file;      /* where it was written, for table_event_place() */
    size_t line;
    text_list attributes;    /* SPARC: as NAME=VALUE; the code has them already */
    text_list generic_names; /* SPARC: PAPI's names for it */
};

struct table {
    const char *name; /* such as "fujitsu/monaka"; outside a tree, the file's or folder's name */
    const char *arch; /* "arm64" or "riscv"; NULL if neither the request nor the path says */
    LIST(struct table_event) events;
    size_t metrics; /* entries that were left out */
    size_t uncore_events;
};

/* A row of a mapfile. */
struct table_match {
    const char *pattern; /* for pattern_matches() on the id that an image prints */
    size_t table;        /* an index into the set's tables */
};

struct table_set {
    LIST(struct table) tables;
    LIST(struct table_match) matches; /* the first that fits wins; none where `chosen` */
    bool chosen;                      /* the request named one table, for whatever CPU runs it */
};

struct table_request {
    const char *path; /* a perf tree at any depth, one CPU's folder or one file; NULL: built in */
    const char *cpu;  /* one table's name, or NULL for all that the mapfile lists */
    const char *arch; /* the architecture wanted, or NULL for any that there is an encoder for */
};

bool tables_load(const struct table_request *request, struct table_set *set, struct error *error);

/* The built-in table "common" of `arch`: what to try on a CPU that no row matches. */
bool tables_load_common(const char *arch, struct table *table, struct error *error);

/* "FILE:LINE", for a message about the event. */
const char *table_event_place(const struct table_event *event);
