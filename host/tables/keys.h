/* What a key of a table was meant to be. */
#pragma once

#include "host/tables/entry.h"

struct key_guess {
    const char *known; /* the key that it is, or is a slip for; NULL if there is none */
    bool slip;
    bool matters; /* the known key bears on the encoding or the verdict */
};

/* `memo` is a JSON object of the caller's, which keeps each answer. */
struct key_guess keys_guess(const char *key, json_t *memo);

/* Fails on a slip that matters: to ignore it would program or judge another event. */
bool keys_refuse_slips(const struct table_document *document, struct error *error);
