#include "host/base/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "host/base/exit.h"

/* Sits before each block, and keeps it on the ring that memory_release() walks. */
struct header {
    _Alignas(max_align_t) struct header *next;
    struct header *previous;
};

static struct header ring = {&ring, &ring};

_Noreturn void memory_exhausted(void)
{
    fputs("pmuvet: out of memory\n", stderr);

    /* exit() would flush half a report, and the caller may be stdio itself. */
    _exit(EXIT_MISUSE);
}

static void unlink_block(const struct header *header)
{
    header->previous->next = header->next;
    header->next->previous = header->previous;
}

void memory_free(void *block)
{
    if (block) {
        unlink_block((struct header *)block - 1);
        free((struct header *)block - 1);
    }
}

void *memory_resize(void *block, size_t size)
{
    struct header *header = block ? (struct header *)block - 1 : NULL;

    if (header)
        unlink_block(header);
    if (size > SIZE_MAX - sizeof(*header))
        memory_exhausted();
    header = realloc(header, sizeof(*header) + size);
    if (!header)
        memory_exhausted();
    *header = (struct header){.next = ring.next, .previous = &ring};
    ring.next->previous = header;
    ring.next = header;
    return header + 1;
}

void *memory_allocate(size_t size)
{
    return memset(memory_resize(NULL, size), 0, size);
}

void *memory_extend(void *items, size_t count, size_t item_size)
{
    /* The capacity is the next power of two, so it need not be stored. */
    if ((count & (count - 1)) == 0)
        items = memory_resize(items, (count ? 2 * count : 1) * item_size);
    memset((char *)items + count * item_size, 0, item_size);
    return items;
}

/* It is an empty block. Later ones lie between it and the head of the ring. */
struct memory_mark *memory_mark(void)
{
    return memory_resize(NULL, 0);
}

void memory_rewind(struct memory_mark *mark)
{
    struct header *older = ((struct header *)mark - 1)->next;

    for (struct header *header = ring.next, *next; header != older; header = next) {
        next = header->next;
        free(header);
    }
    ring.next = older;
    older->previous = &ring;
}

void memory_release(void)
{
    for (struct header *header = ring.next, *next; header != &ring; header = next) {
        next = header->next;
        free(header);
    }
    ring = (struct header){&ring, &ring};
}
