#include "base/arena.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(__SANITIZE_ADDRESS__)
#define GT_ASAN
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define GT_ASAN
#endif
#endif

/* Under ASan each allocation gets a chunk of its own, so that overruns are still seen. */
#ifdef GT_ASAN
enum { FIRST_CHUNK = 0, LARGEST_CHUNK = 0, ALIGNMENT = 1 };
#else
enum { FIRST_CHUNK = 2048, LARGEST_CHUNK = 128 * 1024, ALIGNMENT = 8 };
#endif

typedef struct chunk {
    struct chunk *previous;
    double data[];
} chunk;

struct gt_arena {
    chunk *chunks;
    char *next;
    size_t left, chunk_size;
};

gt_arena *gt_arena_open(void)
{
    gt_arena *arena = gt_alloc(sizeof *arena);
    arena->chunk_size = FIRST_CHUNK;
    return arena;
}

void gt_arena_close(gt_arena *arena)
{
    if (!arena)
        return;
    while (arena->chunks) {
        chunk *previous = arena->chunks->previous;
        free(arena->chunks);
        arena->chunks = previous;
    }
    free(arena);
}

static char *add_chunk(gt_arena *arena, size_t size)
{
    chunk *added = gt_alloc(sizeof *added + size);
    added->previous = arena->chunks;
    arena->chunks = added;
    return (char *)added->data;
}

void *gt_arena_alloc(gt_arena *arena, size_t size)
{
    size = size ? (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT : ALIGNMENT;
    if (size > arena->left) {
        if (size > arena->chunk_size / 4)
            return add_chunk(arena, size);
        arena->next = add_chunk(arena, arena->chunk_size);
        arena->left = arena->chunk_size;
        if (arena->chunk_size != (size_t)LARGEST_CHUNK)
            arena->chunk_size *= 2;
    }
    void *block = arena->next;
    arena->next += size;
    arena->left -= size;
    return block;
}

char *gt_arena_strndup(gt_arena *arena, const char *text, size_t length)
{
    char *copy = gt_arena_alloc(arena, length + 1);
    return length ? memcpy(copy, text, length) : copy;
}

char *gt_arena_strdup(gt_arena *arena, const char *text)
{
    return text ? gt_arena_strndup(arena, text, strlen(text)) : NULL;
}

char *gt_vformat(gt_arena *arena, const char *format, va_list args)
{
    va_list again;
    va_copy(again, args);
    size_t size = (size_t)vsnprintf(NULL, 0, format, args) + 1;
    char *text = gt_arena_alloc(arena, size);
    vsnprintf(text, size, format, again);
    va_end(again);
    return text;
}

char *gt_format(gt_arena *arena, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    char *text = gt_vformat(arena, format, args);
    va_end(args);
    return text;
}
