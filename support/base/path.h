/* Paths as text, with '/' between their parts. Nothing here touches the file system. On Windows
 * they may also come with '\' or a drive, and case does not count; gt_path_join gives "C:/a/b". */
#pragma once

#include "base/arena.h"

#include <stdbool.h>

bool gt_path_is_absolute(const char *path);
/* The last part. Points into `path`. */
const char *gt_path_name(const char *path);
/* Whether there is more than the last part. */
bool gt_path_has_dir(const char *path);
/* From the last dot of the last part, or "". Points into `path`. */
const char *gt_path_extension(const char *path);
/* Whether the extension is one that headers of C, C++ or CUDA have. */
bool gt_path_is_header(const char *path);
/* The last part without its extension. */
char *gt_path_stem(gt_arena *arena, const char *path);
/* All but the last part; "." if there is only one. */
char *gt_path_dir(gt_arena *arena, const char *path);

/* `path` as seen from `base`, without "." parts and with ".." parts folded in. */
char *gt_path_join(gt_arena *arena, const char *base, const char *path);
/* Both must be in gt_path_join's form, or be names. */
bool gt_path_equal(const char *a, const char *b);
/* The rest of `path` if it lies inside `dir`, else NULL. Both must be in gt_path_join's form. */
const char *gt_path_inside(const char *dir, const char *path);
/* What follows the root, such as "/" or "C:/"; all of a relative path. Points into `path`. */
const char *gt_path_past_root(const char *path);
/* `path` relative to `dir`; both must be absolute. The result may start with "..", and is `path`
 * itself if that is on another drive. */
char *gt_path_relative(gt_arena *arena, const char *dir, const char *path);

/* A safe file name for any text: the text itself if that is safe, else its safe characters and a
 * hash. */
char *gt_path_safe_name(gt_arena *arena, const char *text);
