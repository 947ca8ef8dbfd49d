/* The kernels that the host generated, which come in the plan. Their numbers follow the image's. */
#pragma once

#include "tests/target/kernels.h"
#include "wire/plan.h"

/* The bytes that they take of so much scratch memory, and the call that hands those over. */
size_t generated_room(size_t scratch_size);
void generated_open(uint8_t *start, size_t size);

/* NULL, or why none of them can run although the user asked for them. */
const char *generated_misfit(void);

struct generated_cursor {
    struct plan_list rest;
    uint32_t taken;
    bool is_last_version; /* of the kernel that it gave last */
};

struct generated_cursor generated_first(void);

/*
 * Loads the next one that can run in that mode, or returns NULL. The first time, it logs each
 * kernel's signature or why it is unfit.
 */
const struct kernel *generated_next(struct generated_cursor *cursor, enum arch_mode mode);

/* NULL, or why one of those so far, which should have run, did not. */
const char *generated_mishap(void);
