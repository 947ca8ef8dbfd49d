/* The three pairs of set and clear registers. */
#pragma once

#include <stdint.h>

enum pair_name {
    PAIR_PMCNTEN,
    PAIR_PMINTEN,
    PAIR_PMOVS,
    PAIR_COUNT
};

/* EL1 and above may call these. */
struct pair {
    const char *name;
    uint64_t (*read_set)(void);
    uint64_t (*read_clear)(void);
    void (*set)(uint64_t bits);
    void (*clear)(uint64_t bits);
};

extern const struct pair pairs[PAIR_COUNT];

/* The end of those that this PMU has. */
const struct pair *pairs_end(void);
