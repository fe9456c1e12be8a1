/* Heap allocation that ends the program when memory runs out, and so never returns NULL. */
#pragma once

#include <stddef.h>

#define GT_COUNT(array) (sizeof(array) / sizeof(array)[0])

#if defined(__MINGW32__) && !defined(__clang__) /* where `printf` means the formats of msvcrt.dll  \
                                                 */
#define GT_PRINTF(format_at, first_at) __attribute__((format(gnu_printf, format_at, first_at)))
#elif defined(__GNUC__)
#define GT_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else
#define GT_PRINTF(format_at, first_at)
#endif

/* Zeroed. */
void *gt_alloc(size_t size);
void *gt_realloc(void *block, size_t size);
/* NULL stays NULL. */
char *gt_strdup(const char *text);
