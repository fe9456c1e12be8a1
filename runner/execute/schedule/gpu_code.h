/* Catches a project's own build that took its CPU branch on a device that needs its kernels.
 * Private to schedule/. */
#pragma once

#include "plan/plan.h"

/* No id if the job's build made GPU code, if the project has no kernel, or if that cannot be told.
 */
gt_cause gt_gpu_code_missing(gt_arena *arena, const gt_plan *plan, const gt_job *job,
                             const char *root);
