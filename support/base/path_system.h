/* How this system writes paths. Private to path.c. */
#pragma once

#include "base/arena.h"

#include <stdbool.h>

extern const char gt_path_separators[];

/* The length of what makes `path` absolute, such as "/" or "C:\"; 0 if it is relative. */
size_t gt_path_root_length(const char *path);
/* The root of `path` as seen from `base`, ending in '/'; "" if both are relative. */
const char *gt_path_root(gt_arena *arena, const char *base, const char *path);
/* Compares the first `length` bytes as the file system would. */
bool gt_path_starts_alike(const char *a, const char *b, size_t length);
/* Whether no ordinary file can have this name. */
bool gt_path_is_reserved(const char *name);
