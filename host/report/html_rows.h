/* The results as the HTML page holds them: once for all the cores that agree. */
#pragma once

#include <stdio.h>

#include "host/results/result.h"

/* Prints the items of a JSON array. */
void html_rows_print(FILE *out, result_list results);
