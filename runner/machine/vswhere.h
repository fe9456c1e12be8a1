/* Finds the Visual Studio installations that hold cl, which is seldom on PATH. */
#pragma once

#include "machine/compilers.h"
#include "process/exec.h"

typedef struct {
    const char *root;
    const char *cl, *version; /* NULL if the folder cannot be read from here */
} gt_visual_studio;
typedef GT_LIST(gt_visual_studio) gt_visual_studios;

/* Adds the query to `batch`. Returns NULL if there is no vswhere. */
const gt_exec *gt_vswhere_prepare(gt_arena *arena, gt_execs *batch);
/* `query` may be NULL. */
gt_visual_studios gt_vswhere_conclude(gt_arena *arena, const gt_exec *query);
/* If `cl` was not found though it is installed, makes its problem say where, and how to get it. */
void gt_vswhere_advise(gt_arena *arena, gt_visual_studios studios, gt_compiler *cl);
