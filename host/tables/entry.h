/* The objects of a table's JSON files, cut down to the keys that matter, as text. */
#pragma once

#include "host/base/error.h"
#include "host/base/memory.h"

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
    KEY_COUNTER,
    KEY_COUNTS,
    KEY_BRIEF_DESCRIPTION,
    KEY_PUBLIC_DESCRIPTION,
    KEY_UNIT,
    KEY_METRIC_NAME,
    KEY_METRIC_EXPR,
    KEY_COUNT,
};

struct entry {
    const char *file;
    size_t position;
    const char *values[KEY_COUNT]; /* trimmed; NULL where absent, null or empty */
};

typedef LIST(struct entry) entry_list;

/* The key as perf spells it. */
const char *entry_key_name(enum entry_key key);

/* Appends the entries of each file. */
bool entries_read(text_list files, entry_list *entries, struct error *error);

/* "FILE:LINE" of a file's entry. It reads the file again, so it is only for messages. */
const char *entry_place(const char *file, size_t position);

/* FAIL with the place of an entry or an event in front. */
#define FAIL_AT(error, item, format, ...)                                                          \
    FAIL((error), "%s: " format, entry_place((item)->file, (item)->position), ##__VA_ARGS__)
