#include "base/map.h"

#include <string.h>

typedef struct gt_map_slot {
    const char *key;
    const void *value;
} slot;

/* FNV-1a over the text and its terminator, so that ("ab", "c") and ("a", "bc") differ. */
uint64_t gt_hash(uint64_t seed, const char *text)
{
    uint64_t hash = seed ^ UINT64_C(0xcbf29ce484222325);
    do
        hash = (hash ^ (unsigned char)*text) * UINT64_C(0x100000001b3);
    while (*text++);
    return hash ^ (hash >> 32);
}

static slot *find_slot(const gt_map *map, const char *key)
{
    size_t mask = map->capacity - 1, i = (size_t)gt_hash(0, key) & mask;
    while (map->slots[i].key && strcmp(map->slots[i].key, key) != 0)
        i = (i + 1) & mask;
    return &map->slots[i];
}

static void grow(gt_arena *arena, gt_map *map)
{
    gt_map old = *map;
    map->capacity = old.capacity ? 2 * old.capacity : 8;
    map->slots = gt_arena_alloc(arena, map->capacity * sizeof *map->slots);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.slots[i].key)
            *find_slot(map, old.slots[i].key) = old.slots[i];
    }
}

void *gt_map_get(const gt_map *map, const char *key)
{
    return map->count ? (void *)find_slot(map, key)->value : NULL;
}

void gt_map_put(gt_arena *arena, gt_map *map, const char *key, const void *value)
{
    if (4 * map->count >= 3 * map->capacity)
        grow(arena, map);
    slot *found = find_slot(map, key);
    map->count += !found->key;
    *found = (slot){key, value};
}
