/* An arena allocator: everything is freed at once. Running out of memory ends the program, so
 * nothing here returns NULL for that. */
#pragma once

#include "base/memory.h"

#include <stdarg.h>

typedef struct gt_arena gt_arena;

gt_arena *gt_arena_open(void);
/* Frees all that was allocated from `arena`, which may be NULL. */
void gt_arena_close(gt_arena *arena);

/* Zeroed, and aligned for any pointer or number. */
void *gt_arena_alloc(gt_arena *arena, size_t size);
/* NULL stays NULL. */
char *gt_arena_strdup(gt_arena *arena, const char *text);
/* Copies exactly `length` bytes and adds a terminator. */
char *gt_arena_strndup(gt_arena *arena, const char *text, size_t length);
char *gt_format(gt_arena *arena, const char *format, ...) GT_PRINTF(2, 3);
char *gt_vformat(gt_arena *arena, const char *format, va_list args) GT_PRINTF(2, 0);
