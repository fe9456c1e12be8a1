/* Orders the parts of split jobs, as CTest would: a part starts after its dependencies, and never
 * while another holds one of its resource locks. A zeroed gt_ordering is ready. */
#pragma once

#include "base/map.h"
#include "plan/plan.h"

typedef struct {
    gt_map holders; /* by the name of the lock */
    size_t running;
    bool is_exclusive; /* one of them must run alone */
} gt_ordering;

/* If the part may start now, takes its locks and returns true. */
bool gt_ordering_try_acquire(gt_ordering *ordering, gt_arena *arena, const gt_job *part);

void gt_ordering_release(gt_ordering *ordering, gt_arena *arena, const gt_job *part);

/* Settles a part that is ready to start if its fixture failed or a required file is missing. */
void gt_ordering_check_prerequisites(gt_arena *arena, gt_job *part);
