#include "tests/unit/dice.h"

#include <limits.h>
#include <stdlib.h>

#include "host/base/memory.h"

struct dice dice_seeded(uint32_t seed, size_t size)
{
    uint8_t *bytes = memory_allocate(size);

    srandom(seed + 1);
    for (size_t index = 0; index < size; index++)
        bytes[index] = (uint8_t)random();
    return (struct dice){bytes, size};
}

static uint64_t take_bytes(struct dice *dice, size_t count)
{
    uint64_t value = 0;

    for (; count > 0 && dice->left > 0; count--, dice->left--)
        value = value << CHAR_BIT | *dice->next++;
    return value;
}

uint32_t dice_below(struct dice *dice, uint32_t limit)
{
    return (uint32_t)(take_bytes(dice, limit > UINT8_MAX + 1 ? 2 : 1) % limit);
}

uint64_t dice_number(struct dice *dice, uint32_t bits)
{
    uint32_t width = dice_below(dice, bits + 1);

    return width ? take_bytes(dice, sizeof(uint64_t)) & UINT64_MAX >> (64 - width) : 0;
}

const char *dice_text(struct dice *dice, uint32_t limit)
{
    size_t length = dice_below(dice, limit);
    char *text = memory_allocate(length + 1);

    for (size_t index = 0; index < length; index++)
        text[index] = (char)(1 + dice_below(dice, UINT8_MAX));
    return text;
}
