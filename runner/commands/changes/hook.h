/* Adds a project to git's pre-commit hook, and takes it out again. One hook may serve several
 * projects of a repository, with a line for each. */
#pragma once

#include "base/arena.h"
#include "base/error.h"

typedef struct {
    const char *dir;         /* of the hooks */
    const char *config;      /* the project's YAML, from the top of the working tree */
    const char *program_dir; /* where gputest is, for a git whose PATH lacks it */
} gt_hook;

/* Each returns what it did, as sentences for the user, or NULL. A hook that was there keeps
 * running, and is as it was once the last project is taken out. */
const char *gt_hook_install(gt_arena *arena, gt_hook hook, gt_error *err);
const char *gt_hook_uninstall(gt_arena *arena, gt_hook hook, gt_error *err);
