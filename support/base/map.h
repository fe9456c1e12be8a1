/* A hash table from borrowed strings to pointers, in an arena. A zeroed map is empty. */
#pragma once

#include "base/arena.h"

#include <stdint.h>

typedef struct {
    struct gt_map_slot *slots;
    size_t count, capacity;
} gt_map;

/* NULL if `key` is absent. */
void *gt_map_get(const gt_map *map, const char *key);
/* Adds or replaces. `key` must live as long as the map. */
void gt_map_put(gt_arena *arena, gt_map *map, const char *key, const void *value);

/* A hash that is the same on every platform. Chain calls by passing the last result as `seed`. */
uint64_t gt_hash(uint64_t seed, const char *text);
