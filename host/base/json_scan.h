/* One pass over JSON text before Jansson's. */
#pragma once

#include "host/base/json.h"

/* Blanks comments and trailing commas, fills in `layout`, and refuses text past the limits. */
bool json_scan(const char *path, char *text, struct json_layout *layout, struct error *error);
