/* use-after-free in a cluster: a block's shared memory is gone once it has exited, so each access
 * by another block must be ordered before that. */
#pragma once

#include "blocks.h"

/* An access to the shared memory of another block. */
void gt_sim_clusters_see_remote(const gt_sim_access *access);
void gt_sim_clusters_end_block(gt_sim_checked_block *block);
