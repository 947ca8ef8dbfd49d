/* The objects of a table's files, cut down to the keys that matter, as text. */
#pragma once

#include "host/tables/document.h"

#define ENTRY_VALUE_MAX 65536 /* bytes */

enum entry_key {
    KEY_EVENT_NAME,
    KEY_ARCH_STD_EVENT,
    KEY_EVENT_CODE,
    KEY_CONFIG_CODE,
    KEY_SBI_EVENT,
    KEY_UMASK, /* from here to KEY_MSR_VALUE: x86's alone */
    KEY_UMASK_EXT,
    KEY_COUNTER_MASK,
    KEY_INVERT,
    KEY_EDGE_DETECT,
    KEY_ANY_THREAD,
    KEY_EQUAL,
    KEY_MSR_INDEX,
    KEY_MSR_VALUE,
    KEY_EMASK, /* from here to KEY_GENERIC: SPARC's alone */
    KEY_HPRIV,
    KEY_L2CTL,
    KEY_SAMPLE,
    KEY_GENERIC,
    KEY_COUNTER,
    KEY_COUNTS,
    KEY_BRIEF_DESCRIPTION,
    KEY_PUBLIC_DESCRIPTION,
    KEY_UNIT,
    KEY_METRIC_NAME,
    KEY_METRIC_EXPR,
    KEY_COMPAT,
    KEY_DEPRECATED,
    KEY_GENERAL_COUNTERS,
    KEY_FIXED_COUNTERS,
    KEY_COUNT,
};

struct entry {
    const char *file;
    size_t line;
    const char *values[KEY_COUNT]; /* trimmed; NULL where absent, null or empty */
};

typedef LIST(struct entry) entry_list;

/* The key as perf spells it. */
const char *entry_key_name(enum entry_key key);

/* The key that a user's spelling stands for, or KEY_COUNT. */
enum entry_key entry_find_key(const char *written);

/* Such a key is refused: ignoring it would judge by another expectation than its author's. */
bool entry_key_looks_like_counts(const char *written);

bool entry_key_is_hexadecimal(enum entry_key key);

/* Whether a Unit, which may be NULL, is a core's own PMU. */
bool entry_unit_is_core(const char *unit);

/* Reads the document's object number `index`. */
bool entry_read(const struct table_document *document, size_t index, struct entry *entry,
                struct error *error);

/* Appends the entries of each file. Sets `*arch` if a vendor's format says which they are for. */
bool entries_read(text_list files, entry_list *entries, const char **arch, struct error *error);

/* FAIL with the place of an entry or an event in front. */
#define FAIL_AT(error, item, format, ...)                                                          \
    FAIL((error), "%s:%zu: " format, (item)->file, (item)->line, ##__VA_ARGS__)
