/* shared-race by CUB's contract: a block-wide collective may not reuse its temporary storage until
 * the block has passed a barrier. Whether the bytes really race depends on the algorithm that CUB
 * picks, which changes with the block's size and the version. */
#pragma once

#include "blocks.h"

/* A thread stores to bytes of shared memory that it has loaded since the last barrier. */
void gt_sim_collectives_see_reuse(const gt_sim_access *access, uint64_t record, uint64_t earlier,
                                  const gt_sim_region *region);
