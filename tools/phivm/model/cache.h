/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Xeon Phi PMU model: a set-associative cache of tags, with LRU replacement
 */
#ifndef PHI_CACHE_H
#define PHI_CACHE_H

/* The ways of a set are kept in order of use, the latest first. */
typedef struct PhiCache {
    uint64_t *entries;
    unsigned set_mask;
    unsigned ways;
} PhiCache;

#define PHI_ENTRY_DIRTY 1
#define PHI_ENTRY_VALID 2
#define PHI_ENTRY_SHIFT 2

/* Clean or dirty is said of the line that was found, or of the one evicted. */
typedef enum PhiLookup {
    PHI_HIT_CLEAN,
    PHI_HIT_DIRTY,
    PHI_MISS_CLEAN,
    PHI_MISS_DIRTY,
} PhiLookup;

static inline bool phi_missed(PhiLookup lookup)
{
    return lookup >= PHI_MISS_CLEAN;
}

/* Empties the cache. @entries / @ways must be a power of two. */
static inline void phi_cache_reset(PhiCache *cache, unsigned entries,
                                   unsigned ways)
{
    g_free(cache->entries);
    cache->entries = g_new0(uint64_t, entries);
    cache->set_mask = entries / ways - 1;
    cache->ways = ways;
}

static inline uint64_t *phi_cache_set(PhiCache *cache, uint64_t tag)
{
    return &cache->entries[(tag & cache->set_mask) * cache->ways];
}

static inline uint64_t phi_cache_entry(uint64_t tag)
{
    return tag << PHI_ENTRY_SHIFT | PHI_ENTRY_VALID;
}

/* Whether an access would hit and change nothing, as most do. */
static inline bool phi_cache_is_latest(PhiCache *cache, uint64_t tag,
                                       bool write)
{
    return (*phi_cache_set(cache, tag) | !write) ==
           (phi_cache_entry(tag) | PHI_ENTRY_DIRTY);
}

static inline PhiLookup phi_cache_access(PhiCache *cache, uint64_t tag,
                                         bool write)
{
    uint64_t *set = phi_cache_set(cache, tag);
    uint64_t wanted = phi_cache_entry(tag);
    uint64_t moving = wanted | write;

    for (unsigned way = 0; way < cache->ways; way++) {
        uint64_t entry = set[way];

        set[way] = moving;
        if ((entry & ~PHI_ENTRY_DIRTY) == wanted) {
            set[0] = entry | write;
            return entry & PHI_ENTRY_DIRTY ? PHI_HIT_DIRTY : PHI_HIT_CLEAN;
        }
        moving = entry;
    }
    return moving & PHI_ENTRY_DIRTY ? PHI_MISS_DIRTY : PHI_MISS_CLEAN;
}

static inline void phi_cache_drop(PhiCache *cache, uint64_t tag)
{
    uint64_t *set = phi_cache_set(cache, tag);
    unsigned last = cache->ways - 1;

    for (unsigned way = 0; way <= last; way++) {
        if ((set[way] & ~PHI_ENTRY_DIRTY) == phi_cache_entry(tag)) {
            memmove(&set[way], &set[way + 1], (last - way) * sizeof(*set));
            set[last] = 0;
            return;
        }
    }
}

#endif
