/* The state of the git repository that holds the project. */
#pragma once

#include "results/results.h"

/* NULL if `dir` is in no repository that can be read. Untracked files make it dirty. */
const gt_git_state *gt_git_read(gt_arena *arena, const char *dir);
