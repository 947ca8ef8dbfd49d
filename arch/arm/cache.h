/* The caches, as the ID registers of AArch64 and AArch32 describe them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum cache_type {
    CACHE_NONE,
    CACHE_INSTRUCTION,
    CACHE_DATA,
    CACHE_SEPARATE,
    CACHE_UNIFIED
};

struct cache_shape {
    uint32_t sets;
    uint32_t ways;
    uint32_t line;
};

/* The first level is 1. */
enum cache_type cache_type_at(uint32_t level);
struct cache_shape cache_shape_at(uint32_t level, bool instruction);

/* The shortest line of any data cache. */
uint32_t cache_least_line(void);

/* Each ISA gives these, in AArch64's layout. */
uint64_t cache_read_ctr(void);
uint64_t cache_read_clidr(void);
uint64_t cache_read_ccsidr(uint64_t selector);
bool cache_has_ccidx(void);
