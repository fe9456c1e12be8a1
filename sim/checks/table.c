#include "table.h"

#include "core/report.h"

#include <stdlib.h>

typedef struct gt_sim_table_entry {
    uintptr_t a, b;
    void *value;
} entry;

static entry *find(const gt_sim_table *table, uintptr_t a, uintptr_t b)
{
    for (size_t i = (a + b * 31) * UINT64_C(0x9E3779B97F4A7C15) >> 32;; i++) {
        entry *at = &table->entries[i & (table->capacity - 1)];
        if (!at->value || (at->a == a && at->b == b))
            return at;
    }
}

static void grow(gt_sim_table *table)
{
    gt_sim_table old = *table;
    table->capacity = old.capacity ? 2 * old.capacity : 16;
    table->entries = gt_sim_alloc(table->capacity * sizeof(entry));
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.entries[i].value)
            *find(table, old.entries[i].a, old.entries[i].b) = old.entries[i];
    }
    free(old.entries);
}

void *gt_sim_table_get(const gt_sim_table *table, uintptr_t a, uintptr_t b)
{
    return table->count ? find(table, a, b)->value : NULL;
}

void *gt_sim_table_ensure(gt_sim_table *table, uintptr_t a, uintptr_t b, size_t size)
{
    if (2 * table->count >= table->capacity)
        grow(table);
    entry *at = find(table, a, b);
    if (!at->value) {
        *at = (entry){a, b, gt_sim_alloc(size)};
        table->count++;
    }
    return at->value;
}

void gt_sim_table_clear(gt_sim_table *table, void (*close)(void *value))
{
    if (!table->capacity)
        return;
    for (size_t i = 0; i < table->capacity; i++) {
        if (close && table->entries[i].value)
            close(table->entries[i].value);
        free(table->entries[i].value);
    }
    free(table->entries);
    *table = (gt_sim_table){0};
}
