#include "wire/crc.h"

#define REFLECTED_POLYNOMIAL UINT32_C(0xedb88320)
#define BYTE_VALUES          256

static uint32_t remainders[BYTE_VALUES];

/* The remainder of a sum of bytes is the sum of their remainders. */
static void find_remainders(void)
{
    uint32_t remainder = 1;

    for (uint32_t bit = BYTE_VALUES / 2; bit; bit /= 2) {
        remainder = remainder / 2 ^ (remainder % 2 ? REFLECTED_POLYNOMIAL : 0);
        for (uint32_t higher = 0; higher < BYTE_VALUES; higher += 2 * bit)
            remainders[higher + bit] = remainders[higher] ^ remainder;
    }
}

uint32_t crc_of(const void *data, size_t size)
{
    const uint8_t *bytes = data;
    uint32_t crc = UINT32_MAX;

    if (!remainders[1])
        find_remainders();
#pragma GCC unroll 8
    for (size_t index = 0; index < size; index++)
        crc = remainders[(uint8_t)(crc ^ bytes[index])] ^ crc / BYTE_VALUES;
    return ~crc;
}
