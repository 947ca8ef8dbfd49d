/* Rows of cells, as spreadsheets save them. */
#pragma once

#include "host/base/error.h"
#include "host/base/memory.h"

#define CSV_ROW_MAX 65536 /* bytes */

/* A cursor: reading from a copy leaves this one where it was. */
struct csv {
    const char *path; /* for messages */
    const char *next;
    char separator;
    size_t lines_read;
};

struct csv_row {
    size_t line;     /* its first */
    text_list cells; /* trimmed, and without the empty ones at the end */
};

/* Takes the next row that is not empty. At the end it has no cells. */
bool csv_take_row(struct csv *csv, struct csv_row *row, struct error *error);
