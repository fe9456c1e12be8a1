/* What fs.c needs of each system. Private to platform/. */
#pragma once

#include <stdbool.h>

/* Returns false with errno set: EEXIST if the name is taken, ENOENT if the parent is missing. */
bool gt_fs_make_one_dir(const char *path);
