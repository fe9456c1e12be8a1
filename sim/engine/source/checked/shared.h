/* Shared memory under the checks: each __shared__ variable, and the dynamic part, lies in the arena
 * between wide gaps. All blocks use the same bytes, so one that is set aside takes a copy along. */
#pragma once

#include "checks/regions.h"

typedef struct gt_sim_shared_snapshot gt_sim_shared_snapshot;

/* The variables are added to `launch` as it uses them. */
void gt_sim_shared_begin_launch(gt_sim_checked_launch *launch);
/* Call it before the launch first touches the region. */
void gt_sim_shared_use(gt_sim_region *region);

void gt_sim_shared_begin_block(void);
/* Restoring frees the snapshot; so does free(). */
gt_sim_shared_snapshot *gt_sim_shared_save_all(void);
void gt_sim_shared_restore_all(gt_sim_shared_snapshot *snapshot);
