/* Whole files. On failure, errno says why. */
#pragma once

#include "containers/pool.h"

#include <stdbool.h>

/* The bytes, with a NUL after them, or NULL. `size` may be NULL. */
char *gt_cu_read_file(gt_ptx_pool *pool, const char *path, size_t *size);
/* Makes the folders that it needs. */
bool gt_cu_write_file(gt_ptx_pool *pool, const char *path, const char *text);
void gt_cu_make_folders(gt_ptx_pool *pool, const char *file);
void gt_cu_remove_tree(const char *path);
