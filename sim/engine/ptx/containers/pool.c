#include "pool.h"

#include "core/report.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK_SIZE = 32 << 10, ALIGNMENT = 8 };

typedef struct gt_ptx_chunk {
    struct gt_ptx_chunk *next;
    char bytes[];
} chunk;

static char *add_chunk(gt_ptx_pool *pool, size_t size)
{
    chunk *added = gt_sim_alloc(sizeof *added + size);
    added->next = pool->chunks;
    pool->chunks = added;
    return added->bytes;
}

void *gt_ptx_pool_take(gt_ptx_pool *pool, size_t size)
{
    size = size ? (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT : ALIGNMENT;
    if (size > CHUNK_SIZE / 4)
        return add_chunk(pool, size);
    if (size > pool->left) {
        pool->next = add_chunk(pool, CHUNK_SIZE);
        pool->left = CHUNK_SIZE;
    }
    pool->left -= size;
    pool->next += size;
    return pool->next - size;
}

char *gt_ptx_pool_text(gt_ptx_pool *pool, const char *text, size_t length)
{
    return memcpy(gt_ptx_pool_take(pool, length + 1), text, length);
}

char *gt_ptx_pool_format(gt_ptx_pool *pool, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    int length = vsnprintf(NULL, 0, format, args);
    va_end(args);
    size_t size = length < 0 ? 1 : (size_t)length + 1;
    char *text = gt_ptx_pool_take(pool, size);
    va_start(args, format);
    vsnprintf(text, size, format, args);
    va_end(args);
    return text;
}

void *gt_ptx_pool_grow(gt_ptx_pool *pool, void *items, size_t count, size_t item_size)
{
    if (count & (count - 1))
        return items;
    void *grown = gt_ptx_pool_take(pool, (count ? 2 * count : 1) * item_size);
    return count ? memcpy(grown, items, count * item_size) : grown;
}

void gt_ptx_pool_close(gt_ptx_pool *pool)
{
    while (pool->chunks) {
        chunk *first = pool->chunks;
        pool->chunks = first->next;
        free(first);
    }
    *pool = (gt_ptx_pool){0};
}
