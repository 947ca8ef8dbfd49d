/* Instruction encodings, written as the manuals draw them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

static inline uint32_t encoding_field(uint32_t word, uint32_t high, uint32_t low)
{
    return word << (31 - high) >> (31 - high + low);
}

static inline uint32_t encoding_bit(uint32_t word, uint32_t position)
{
    return word >> position & 1;
}

static inline int64_t encoding_signed(uint32_t word, uint32_t high, uint32_t low)
{
    return (int32_t)(word << (31 - high)) >> (31 - high + low);
}

/* The pattern starts at bit 31 and may stop early. An x is either bit, and spaces are ignored. */
static inline bool encoding_is(uint32_t word, const char *pattern)
{
    for (; *pattern; pattern++) {
        if (*pattern == ' ')
            continue;
        if (*pattern != 'x' && (uint32_t)(*pattern - '0') != encoding_bit(word, 31))
            return false;
        word <<= 1;
    }
    return true;
}
