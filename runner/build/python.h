/* The variables by which each Python that a target starts finds sim/python, and keeps what it
 * builds and installs under .gputest. */
#pragma once

#include "plan/units.h"

/* Both are absolute. */
typedef struct {
    const char *cache;  /* lasts between runs */
    const char *prefix; /* takes what pip installs; NULL leaves that to the user's environment */
} gt_python_folders;

/* For a build of the project's own, and its tests. A copy has the prefix inside, as an output. */
gt_python_folders gt_python_folders_of_tree(gt_arena *arena, const gt_unit *unit, const char *tree);

/* Call it after the target's own variables. */
void gt_python_add_variables(gt_arena *arena, const gt_unit *unit, gt_python_folders folders,
                             gt_strings *env);
