/* One JSON text as its differences from another. html/rows.js puts it together again. */
#pragma once

#include "host/base/memory.h"

struct piece {
    const char *text;
    size_t length;
};

typedef LIST(struct piece) piece_list;

/* They point into `json`. */
piece_list patch_pieces(const char *json);

/* What makes `json` from `base`. It is empty if they are equal. */
char *patch_from(piece_list base, const char *json);
