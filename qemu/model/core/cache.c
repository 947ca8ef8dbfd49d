#include "qemu/model/core/cache.h"

#include <stddef.h>

#include "qemu/model/core/part.h"

void cache_open(struct cache *cache, uint32_t entries)
{
    uint32_t sets = entries / CACHE_WAYS ?: 1;

    *cache = (struct cache){.entries = model_allocate(sizeof(*cache->entries) * sets * CACHE_WAYS),
                            .set_mask = sets - 1,
                            .epoch = 1,
                            .exists = entries >= CACHE_WAYS};
}

static struct cache_entry *to_front(struct cache_entry *set, uint32_t way)
{
    struct cache_entry entry = set[way];

    /* With a fixed bound, so that it does not become a call of memmove(). */
    for (uint32_t later = CACHE_WAYS - 1; later; later--)
        if (later <= way)
            set[later] = set[later - 1];
    *set = entry;
    return set;
}

struct cache_entry *cache_find_older(struct cache *cache, uint64_t key)
{
    struct cache_entry *set = cache_set_of(cache, key);

    for (uint32_t way = 1; way < CACHE_WAYS; way++)
        if (set[way].key == key && set[way].epoch == cache->epoch)
            return to_front(set, way);
    return NULL;
}

bool cache_insert(struct cache *cache, uint64_t key, uint64_t value, struct cache_entry *victim)
{
    if (!cache->exists)
        return false;

    struct cache_entry *set = cache_set_of(cache, key);
    uint32_t way = 0;
    while (way < CACHE_WAYS - 1 && set[way].epoch == cache->epoch)
        way++;
    *victim = *to_front(set, way);
    *set = (struct cache_entry){key, value, cache->epoch};
    return victim->epoch == cache->epoch;
}

void cache_remove(struct cache *cache, uint64_t key)
{
    struct cache_entry *entry = cache_find(cache, key);

    if (entry)
        entry->epoch = 0;
}

void cache_empty(struct cache *cache)
{
    cache->epoch++;
}
