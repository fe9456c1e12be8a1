/* The state of the git repository that holds the project. */
#pragma once

#include "results/results.h"

struct git_repository;

/* Makes libgit2 ready for the rest of this process. It may be called again. */
bool gt_git_start(void);
/* The nearest folder that holds a .git, from the absolute `dir` upwards, or NULL. */
const char *gt_git_find_top(gt_arena *arena, const char *dir);
/* The commit and the branch. `dirty` is left false. */
gt_git_state *gt_git_head(gt_arena *arena, struct git_repository *repository);

/* NULL if `dir` is in no repository that can be read. Untracked files make it dirty. */
const gt_git_state *gt_git_read(gt_arena *arena, const char *dir);
