/*
 * A SPARC64 event's code. A name may have another value on each counter, so the code is made of up
 * to three pieces, each a mask of counters and their value for SL or SU. No mask means all eight.
 */
#pragma once

#include "arch/bits.h"

#define SUN4U_PIECES_MAX     3
#define SUN4U_PIECE_BITS     16
#define SUN4U_PIECE_COUNTERS BITS(15, 8)
#define SUN4U_PIECE_VALUE    BITS(7, 0)

#define SUN4U_VALUE_MAX    0x3f
#define SUN4U_ALL_COUNTERS BITS(7, 0)
