/* Symbolic links give a changed file more names, and a target may use any of them. */
#pragma once

#include "changes/changes.h"

/* A copy of `changes` with one more entry for each path that leads to a changed file through
 * `changes->links`. `root` must be the working directory. */
gt_changes gt_changes_follow_links(gt_arena *arena, const char *root, const gt_changes *changes);
