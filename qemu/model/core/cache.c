#include "qemu/model/core/cache.h"

#include <stddef.h>

#include "qemu/model/core/part.h"

void cache_open(struct cache *cache, uint32_t entries)
{
    *cache = (struct cache){.entries = model_allocate(sizeof(*cache->entries) * (entries + 1)),
                            .sets = entries / CACHE_WAYS,
                            .epoch = 1};
}

static struct cache_entry *set_of(const struct cache *cache, uint64_t key)
{
    return &cache->entries[(key & (cache->sets - 1)) * CACHE_WAYS];
}

static struct cache_entry *to_front(struct cache_entry *set, uint32_t way)
{
    struct cache_entry entry = set[way];

    for (; way; way--)
        set[way] = set[way - 1];
    *set = entry;
    return set;
}

struct cache_entry *cache_find(struct cache *cache, uint64_t key)
{
    if (!cache->sets)
        return NULL;

    struct cache_entry *set = set_of(cache, key);
    for (uint32_t way = 0; way < CACHE_WAYS; way++)
        if (set[way].key == key && set[way].epoch == cache->epoch)
            return way ? to_front(set, way) : set;
    return NULL;
}

bool cache_insert(struct cache *cache, uint64_t key, uint64_t value, struct cache_entry *victim)
{
    if (!cache->sets)
        return false;

    struct cache_entry *set = set_of(cache, key);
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
