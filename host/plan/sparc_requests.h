/* What the command line may ask of a SPARC table: PAPI's generic names, and --attribute. */
#pragma once

#include "host/tables/tables.h"

struct sparc_request {
    text_list only;
    text_list skip;
    text_list attributes; /* each may list several, with commas between */
    bool chosen;          /* the table serves whatever CPU runs it, so its name says the chip */
};

/* Adds the generic events that are asked for, and gives the selected events their attributes. */
bool sparc_request_apply(const struct sparc_request *request, struct table *table,
                         struct error *error);
