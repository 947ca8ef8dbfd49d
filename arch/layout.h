/*
 * A ring or a set of page tables, which takes a simulator far longer to write than to walk. Where
 * the set-up has spare memory it lies there, and so outlasts the other kernels.
 */
#pragma once

#include "arch/kernel.h"

struct layout {
    uint8_t *memory;
    bool lasts;
    bool is_written; /* for its owner to set */
};

/* Puts it in the kernels' common memory. It is unwritten if another kernel has had that since. */
static inline void layout_share(struct layout *layout, const struct kernel_setup *setup)
{
    if (setup->fresh)
        *layout = (struct layout){setup->memory};
}

/* The same, unless the spare memory has `size` bytes for it. */
static inline void layout_place(struct layout *layout, struct kernel_setup *setup, size_t size)
{
    if (layout->lasts)
        return;
    size = (size + KERNEL_MEMORY_MIN - 1) / KERNEL_MEMORY_MIN * KERNEL_MEMORY_MIN;
    if (size <= setup->spare_size) {
        *layout = (struct layout){setup->spare, true};
        setup->spare += size;
        setup->spare_size -= size;
    } else {
        layout_share(layout, setup);
    }
}
