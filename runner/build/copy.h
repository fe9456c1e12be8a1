/* Keeps a private copy of a project up to date, for a build that writes among its sources. */
#pragma once

#include "base/error.h"

/* Copies what has changed in `root` since the last call, and removes what is gone. What the build
 * has added to `copy` stays, unless the file `manifest`, which holds what was copied, is missing.
 * All three paths are absolute. */
bool gt_copy_update(const char *root, const char *copy, const char *manifest, gt_error *err);
/* A copy for a short use, in which all but small files are links. An empty folder stands for
 * each .git, since builds look for those to see whether submodules are there. */
bool gt_copy_lightly(const char *root, const char *copy, const char *manifest, gt_error *err);
/* Whether the copy still has every file that was put there. */
bool gt_copy_is_whole(const char *copy, const char *manifest);
