/* A table as a spreadsheet saves it: a row of headings, and then a row for each event. */
#pragma once

#include "host/tables/document.h"

bool sheet_read(const char *text, struct table_document *document, struct error *error);
