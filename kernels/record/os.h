/* What the code inside test programs needs from the operating system. All text is UTF-8. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* For a function that formats as printf does. mingw-w64 has a printf of its own beside Windows's.
 */
#ifdef __MINGW_PRINTF_FORMAT
#define GT_OS_PRINTF(at, first) __attribute__((format(__MINGW_PRINTF_FORMAT, at, first)))
#else
#define GT_OS_PRINTF(at, first) __attribute__((format(printf, at, first)))
#endif

enum { GT_OS_LONGEST_PATH = 4096 };

/* As getenv and fopen. */
const char *gt_os_getenv(const char *name);
FILE *gt_os_fopen(const char *path, const char *mode);

/* Makes `path` absolute, with '/' between its parts and no links among them. `real` has room for
 * GT_OS_LONGEST_PATH bytes. Returns false if there is no such file. */
bool gt_os_real_path(const char *path, char *real);
bool gt_os_is_absolute(const char *path);

/* `size` is a multiple of `alignment`. Returns NULL on failure. Only gt_os_free_aligned frees it.
 */
void *gt_os_alloc_aligned(size_t alignment, size_t size);
void gt_os_free_aligned(void *block);

/* The rest may be called from a signal handler. */

/* On a monotonic clock. */
long long gt_os_microseconds(void);
/* Appends to a file atomically, and creates it if needed. */
bool gt_os_append(const char *path, const char *bytes, size_t length);
/* Writes `message` to standard error, and ends the process at once. */
_Noreturn void gt_os_give_up(const char *message, int status);
