#include "map.h"

typedef struct gt_ptx_map_entry {
    gt_ptx_key key;
    void *value;
} entry;

static uint64_t hash(gt_ptx_key key)
{
    uint64_t mixed = key.number ^ key.number >> 29;
    for (size_t i = 0; i < key.length; i++)
        mixed = (mixed * 0x100000001b3) ^ (unsigned char)key.text[i];
    mixed *= 0x9e3779b97f4a7c15;
    return mixed ^ mixed >> 32;
}

/* The key's entry, or the empty one where it belongs. */
static entry *probe(const gt_ptx_map *map, gt_ptx_key key)
{
    for (uint64_t at = hash(key);; at++) {
        entry *found = &map->entries[at & (map->capacity - 1)];
        if (!found->key.text ||
            (found->key.number == key.number && found->key.length == key.length &&
             memcmp(found->key.text, key.text, key.length) == 0))
            return found;
    }
}

void *gt_ptx_map_find(const gt_ptx_map *map, gt_ptx_key key)
{
    return map->count ? probe(map, key)->value : NULL;
}

static void grow(gt_ptx_map *map, gt_ptx_pool *pool)
{
    gt_ptx_map old = *map;
    map->capacity = old.capacity ? 2 * old.capacity : 16;
    map->entries = GT_PTX_NEW(pool, entry, map->capacity);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.entries[i].key.text)
            *probe(map, old.entries[i].key) = old.entries[i];
    }
}

void gt_ptx_map_set(gt_ptx_map *map, gt_ptx_pool *pool, gt_ptx_key key, void *value)
{
    if (3 * map->count >= 2 * map->capacity)
        grow(map, pool);
    entry *found = probe(map, key);
    map->count += !found->key.text;
    *found = (entry){key, value};
}
