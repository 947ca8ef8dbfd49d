/* Fields of registers and instructions, given as masks. */
#pragma once

#include <stdint.h>

#define FLAG(bit)        (UINT64_C(1) << (bit))
#define FIELD(high, low) (UINT64_MAX >> (63 - (high)) & UINT64_MAX << (low))

static inline uint64_t field_get(uint64_t field, uint64_t word)
{
    return (word & field) >> __builtin_ctzll(field);
}

static inline int64_t field_get_signed(uint64_t field, uint64_t word)
{
    int above = __builtin_clzll(field);

    return (int64_t)(word << above) >> (above + __builtin_ctzll(field));
}

static inline uint64_t field_put(uint64_t field, uint64_t value)
{
    return value << __builtin_ctzll(field) & field;
}
