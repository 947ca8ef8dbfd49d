/* Masks and register fields. */
#pragma once

#include <stdint.h>

#define BIT(number)     (UINT64_C(1) << (number))
#define BITS(high, low) ((UINT64_MAX >> (63 - (high))) & (UINT64_MAX << (low)))

/* The low `width` bits, for a width of 1 to 64. */
#define WIDTH_MASK(width) BITS((width)-1, 0)

/* For a constant mask. */
#define FIELD_GET(mask, value) (((value) & (mask)) >> __builtin_ctzll(mask))
#define FIELD_PUT(mask, value) (((uint64_t)(value) << __builtin_ctzll(mask)) & (mask))

#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))

/* A small image has no room for a copy in each file, so there the linker keeps just one. */
#ifdef IMAGE_IS_SMALL
#define INLINE_OR_SHARED __attribute__((weak))
#else
#define INLINE_OR_SHARED static inline
#endif

/* The number of the lowest set bit, by de Bruijn's sequence: small cores cannot count zeros. */
INLINE_OR_SHARED uint32_t bit_lowest(uint64_t mask);

INLINE_OR_SHARED uint32_t bit_lowest(uint64_t mask)
{
    static const uint8_t numbers[32] = {0,  1,  28, 2,  29, 14, 24, 3,  30, 22, 20,
                                        15, 25, 17, 4,  8,  31, 27, 13, 23, 21, 19,
                                        16, 7,  26, 12, 18, 6,  11, 5,  10, 9};
    uint32_t low = (uint32_t)mask;
    uint32_t word = low ? low : (uint32_t)(mask >> 32);

    return numbers[(word & -word) * UINT32_C(0x077cb531) >> 27] + (low ? 0U : 32U);
}

/* The number of the first set bit at or above `from`, or 64. */
static inline uint32_t bit_next(uint64_t mask, uint32_t from)
{
    uint64_t rest = from < 64 ? mask >> from : 0;

    return rest ? from + bit_lowest(rest) : 64;
}

static inline uint32_t bit_count(uint64_t mask)
{
    uint32_t count = 0;

    for (; mask; mask &= mask - 1)
        count++;
    return count;
}

/* The mask is evaluated once. The outer loop only declares it, so `break` works as usual. */
#define FOR_EACH_BIT(number, mask)                                                                 \
    for (uint64_t number##_left = (mask), number##_once = 1; number##_once; number##_once = 0)     \
        for (uint32_t(number); number##_left && ((number) = bit_lowest(number##_left), 1);         \
             number##_left &= number##_left - 1)
