/* The keys of an entry that say how to program its event. */
#pragma once

#include "host/tables/entry.h"
#include "pmu/encoder.h"

/* These two change nothing if the entry lacks the key. */
bool fields_read_number(const struct entry *entry, enum entry_key key, uint64_t *number,
                        struct error *error);
bool fields_read_counters(const struct entry *entry, struct pmu_event_fields *fields,
                          struct error *error);

/* Reads EventCode or ConfigCode, and says in `given` whether there is one. */
bool fields_read_code(const struct entry *entry, uint64_t *code, bool *given, struct error *error);

bool fields_read(const struct entry *entry, struct pmu_event_fields *fields, struct error *error);
