/* The keys with which x86 tables spell out an event-select register. */
#pragma once

#include "host/tables/entry.h"
#include "pmu/encoder.h"

/* The first such key to which the entry gives a value other than 0, or KEY_COUNT. */
enum entry_key x86_fields_first_key(const struct entry *entry);

bool x86_fields_read(const struct entry *entry, struct pmu_event_fields *fields,
                     struct error *error);

/* Gives an entry the keys that spell out a general counter's selector. */
void x86_fields_write(uint64_t selector, json_t *entry);
