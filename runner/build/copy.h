/* Keeps a private copy of a project up to date, for a build that writes among its sources. */
#pragma once

#include "base/error.h"

/* Copies what has changed in `root` since the last call, and removes what is gone. What the build
 * has added to `copy` stays, unless a change is of a kind that builds often miss: to a header or a
 * makefile, or a source that is removed. The file `manifest` holds what was copied. All three
 * paths are absolute. */
bool gt_copy_update(const char *root, const char *copy, const char *manifest, gt_error *err);
