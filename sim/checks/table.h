/* A hash table from pairs of words to pointers. All zeros is an empty one. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    struct gt_sim_table_entry *entries;
    size_t count, capacity;
} gt_sim_table;

/* NULL if there is none. */
void *gt_sim_table_get(const gt_sim_table *table, uintptr_t a, uintptr_t b);
/* The value of that key, which is added as `size` zeroed bytes if there is none. */
void *gt_sim_table_ensure(gt_sim_table *table, uintptr_t a, uintptr_t b, size_t size);
/* Frees the values, after calling `close` on each unless that is NULL. */
void gt_sim_table_clear(gt_sim_table *table, void (*close)(void *value));
