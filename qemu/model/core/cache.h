/* A set-associative store of numbers, replaced in order of last use. It serves as a TLB too. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define CACHE_WAYS 4

struct cache_entry {
    uint64_t key;
    uint64_t value; /* whether a line is dirty, or where a page lies */
    uint64_t epoch; /* valid while it equals the cache's */
};

struct cache {
    struct cache_entry *entries;
    uint64_t set_mask;
    uint64_t epoch;
    bool exists; /* if not, it has one set that stays empty */
};

/* `entries` is a power of two, or 0 for a cache that is not there. */
void cache_open(struct cache *cache, uint32_t entries);

static inline struct cache_entry *cache_set_of(const struct cache *cache, uint64_t key)
{
    return &cache->entries[(key & cache->set_mask) * CACHE_WAYS];
}

struct cache_entry *cache_find_older(struct cache *cache, uint64_t key);

/* NULL if absent. Counts as a use. Most lookups are of the entry that their set used last. */
static inline struct cache_entry *cache_find(struct cache *cache, uint64_t key)
{
    struct cache_entry *set = cache_set_of(cache, key);

    return set->key == key && set->epoch == cache->epoch ? set : cache_find_older(cache, key);
}

/* Returns whether that evicted an entry, which is then in `victim`. */
bool cache_insert(struct cache *cache, uint64_t key, uint64_t value, struct cache_entry *victim);

void cache_remove(struct cache *cache, uint64_t key);
void cache_empty(struct cache *cache);
