#include "announce.h"

#include "checks/blocks.h"
#include "shared.h"

gt_sim_hook_access gt_sim_last_store;

gt_sim_region *gt_sim_tracked_region(gt_sim_region *region)
{
    if (!region || !region->is_shared)
        return region;
    if (!gt_sim_now.thread)
        return NULL;
    gt_sim_shared_use(region);
    return gt_sim_block_shared_near(gt_sim_now.thread->lane.block, region->start);
}
