/*
 * The host program builds plain data, prints it and exits, so little is freed piecemeal:
 * every block lives until then, or until memory_release(). Running out of memory ends the program.
 */
#pragma once

#include <stddef.h>

/* Returns `size` zeroed bytes. */
void *memory_allocate(size_t size) __attribute__((returns_nonnull));

/* Grows `block`, which may be NULL. The new bytes are not cleared. */
void *memory_resize(void *block, size_t size) __attribute__((returns_nonnull));

/* For the few blocks that would add up. */
void memory_free(void *block);

void memory_release(void);

/*
 * For the garbage of a loop's body: memory_rewind() frees every block that was made or resized
 * since the mark, and the mark too.
 */
struct memory_mark *memory_mark(void);
void memory_rewind(struct memory_mark *mark);

/* Says that memory has run out, and exits with status 2. */
_Noreturn void memory_exhausted(void);

/* A growing array. All zeros is an empty list. Appending may move the items. */
#define LIST(type)                                                                                 \
    struct {                                                                                       \
        __typeof__(type) *items;                                                                   \
        size_t count;                                                                              \
    }

/* Adds one zeroed item and returns its address. */
#define LIST_ADD(list)                                                                             \
    ((list).items = memory_extend((list).items, (list).count, sizeof(__typeof__(*(list).items))),  \
     &(list).items[(list).count++])

#define FOR_EACH(item, list)                                                                       \
    for (__typeof__(*(list).items) *(item) = (list).items;                                         \
         (item) && (item) < (list).items + (list).count; (item)++)

#define COUNT_OF(array) (sizeof(array) / sizeof(__typeof__((array)[0])))

/* For LIST_ADD: makes room for item number `count` and clears it. */
void *memory_extend(void *items, size_t count, size_t item_size) __attribute__((returns_nonnull));

typedef LIST(const char *) text_list;
