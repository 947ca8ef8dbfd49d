/*
 * A T-series event's code: its group and mask, with the attributes above them. An attribute changes
 * what is counted, so it makes another event. This header is pure, and also serves the host.
 */
#pragma once

#include <stddef.h>

#include "arch/bits.h"

#define SUN4V_MASK   BITS(7, 0)
#define SUN4V_GROUP  BITS(11, 8)
#define SUN4V_EVENT  (SUN4V_GROUP | SUN4V_MASK)
#define SUN4V_HPRIV  BIT(12)
#define SUN4V_SAMPLE BIT(13)
#define SUN4V_L2CTL  BITS(15, 14)

#define SUN4V_GROUP_CACHE 0x3
#define SUN4V_COUNTERS    BITS(1, 0)

/* Each has all that the one before it has. */
enum sun4v_chip {
    SUN4V_T2,
    SUN4V_T2_PLUS,
    SUN4V_T3
};

/* Returns NULL, or which attribute of the code the chip lacks. */
static inline const char *sun4v_lacks(enum sun4v_chip chip, uint64_t code)
{
    if ((code & SUN4V_L2CTL) && chip < SUN4V_T2_PLUS)
        return "only the T2+ and the T3 have the attribute l2ctl";
    if ((code & SUN4V_SAMPLE) && chip < SUN4V_T3)
        return "only the T3 has the attribute sample";
    return NULL;
}
