/* A hash table in a pool, whose keys are a text and a number. A zeroed map is an empty one. */
#pragma once

#include "pool.h"

#include <stdint.h>
#include <string.h>

typedef struct {
    const char *text; /* borrowed, and never NULL */
    size_t length;
    uint64_t number;
} gt_ptx_key;

typedef struct {
    struct gt_ptx_map_entry *entries;
    size_t count, capacity;
} gt_ptx_map;

static inline gt_ptx_key gt_ptx_name_key(const char *name, uint64_t number)
{
    return (gt_ptx_key){name, strlen(name), number};
}

static inline gt_ptx_key gt_ptx_number_key(uint64_t number)
{
    return (gt_ptx_key){"", 0, number};
}

/* NULL if there is none. */
void *gt_ptx_map_find(const gt_ptx_map *map, gt_ptx_key key);
void gt_ptx_map_set(gt_ptx_map *map, gt_ptx_pool *pool, gt_ptx_key key, void *value);
