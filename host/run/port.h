/* A serial port, held for reading by this program alone. */
#pragma once

#include <stdint.h>

#include "host/base/error.h"

/* Sets it to 8N1 with no flow control, and drops what it had received before. */
bool port_open(const char *path, uint32_t baud, int *port, struct error *error);

void port_close(int port);
