/* Choices that are drawn from bytes, which come from a seeded generator or from a fuzzer. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* When the bytes run out, every draw is 0. */
struct dice {
    const uint8_t *next;
    size_t left;
};

/* The bytes live until memory_release(). */
struct dice dice_seeded(uint32_t seed, size_t size);

/* `limit` is at most 65536. */
uint32_t dice_below(struct dice *dice, uint32_t limit);

/* A number of any width up to `bits`, so that small ones are as likely as large ones. */
uint64_t dice_number(struct dice *dice, uint32_t bits);

/* Fewer than `limit` bytes of any value but 0. */
const char *dice_text(struct dice *dice, uint32_t limit);
