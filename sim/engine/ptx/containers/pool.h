/* Memory that is freed all at once. A zeroed pool is an empty one. */
#pragma once

#include <stddef.h>

typedef struct {
    struct gt_ptx_chunk *chunks;
    char *next;
    size_t left;
} gt_ptx_pool;

/* Zeroed. It ends the process rather than return NULL. */
void *gt_ptx_pool_take(gt_ptx_pool *pool, size_t size);
char *gt_ptx_pool_text(gt_ptx_pool *pool, const char *text, size_t length);
char *gt_ptx_pool_format(gt_ptx_pool *pool, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/* Returns `items`, or a copy of it with room for one more than `count`. */
void *gt_ptx_pool_grow(gt_ptx_pool *pool, void *items, size_t count, size_t item_size);
void gt_ptx_pool_close(gt_ptx_pool *pool);

#define GT_PTX_NEW(pool, type, count) ((type *)gt_ptx_pool_take(pool, (count) * sizeof(type)))

/* Adds an item to an array that only this macro has added to, and gives its address. */
#define GT_PTX_PUSH(pool, items, count)                                                            \
    ((items) = gt_ptx_pool_grow(pool, (void *)(items), count, sizeof *(items)), &(items)[(count)++])
