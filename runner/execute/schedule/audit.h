/* Once the jobs have ended, finds the passes that did not test any kernel. */
#pragma once

#include "plan/plan.h"

/* Fails a build for a GPU that holds no GPU code, and a kernel suite that compared nothing, and
 * sets `is_idle` on the cases. `root` is absolute. It may be called again. */
void gt_audit_jobs(gt_arena *arena, gt_plan *plan, const char *root);
