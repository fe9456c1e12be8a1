/* Decides which units a change can affect, and says why. If unsure, it counts a unit as
 * affected. */
#pragma once

#include "changes/changes.h"
#include "plan/units.h"

typedef struct {
    const gt_config *config;
    const char *config_file; /* its name in the root; NULL for a project without YAML */
    const char *root;        /* the working directory */
    const char *build_dir;
} gt_affected_project;

/* Returns a sentence for each of `units`, in their order: NULL for one that is not affected. */
const char **gt_affected_find(gt_arena *arena, gt_affected_project project, gt_units units,
                              const gt_changes *changes);
