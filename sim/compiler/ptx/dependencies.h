/* Lists of dependencies in make's form, as clang writes them. */
#pragma once

#include "base/error.h"

/* Adds to the list at `path` the files that only the one at `other_path` has. */
bool gt_dependencies_merge(gt_arena *arena, const char *path, const char *other_path,
                           bool phony_targets, gt_error *err);
