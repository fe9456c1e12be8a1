/* Shared memory under the checks: a region for each __shared__ variable, and one for the dynamic
 * part. A block finds them unwritten, and one that is set aside takes their state along. */
#pragma once

#include "regions.h"

typedef struct gt_sim_shared_snapshot gt_sim_shared_snapshot;

void gt_sim_shared_begin_launch(size_t dynamic_size);
/* Call it before the launch first touches the region. */
void gt_sim_shared_use(gt_sim_region *region);
bool gt_sim_shared_is_dynamic(const gt_sim_region *region);

void gt_sim_shared_begin_block(void);
/* Restoring frees the snapshot; so does free(). */
gt_sim_shared_snapshot *gt_sim_shared_save_all(void);
void gt_sim_shared_restore_all(gt_sim_shared_snapshot *snapshot);
