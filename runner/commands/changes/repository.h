/* The git repository that holds a project. Nothing in changes/ writes to its index, objects,
 * references or working tree. */
#pragma once

#include "base/arena.h"
#include "base/error.h"

/* What git tells a hook through its environment. Each may be NULL. */
typedef struct {
    const char *git_dir, *work_tree, *index_file;
} gt_git_variables;

/* Reads them, and takes all of their kind out of our environment: with them, a test that runs git
 * in a scratch repository would change the user's. */
gt_git_variables gt_git_take_variables(gt_arena *arena);

typedef struct {
    struct git_repository *git;
    const char *top;        /* of the working tree; absolute and without links */
    const char *root;       /* the project's, likewise */
    const char *index_file; /* NULL for the repository's own */
} gt_repository;

/* `start_dir` is where gputest was started. Close the repository whether or not this succeeds. */
bool gt_repository_open(gt_arena *arena, gt_git_variables variables, const char *start_dir,
                        const char *root, gt_repository *repository, gt_error *err);
void gt_repository_close(gt_repository *repository);

/* The folder in which git looks for hooks. It may not exist. */
const char *gt_repository_hooks_dir(gt_arena *arena, const gt_repository *repository);
