/* Which bytes of managed and pinned memory have been written. The host stores there too, and only
 * its .cu files say so. So a region is tracked only while there is no sign of another writer: a
 * page that was in use before the first access that we saw, or an unmarked byte that is not zero.
 */
#pragma once

#include "regions.h"

/* For a program in which not even all .cu files announce every store. */
void gt_sim_host_writes_distrust(void);

/* Call it before host code, a copy or a launch uses a region, under gt_sim_lock. */
void gt_sim_host_writes_begin_use(gt_sim_region *region);
/* Any host thread may call it, for bytes within a region that `tracks_host`. */
void gt_sim_host_writes_see(gt_sim_region *region, uintptr_t address, size_t size);
/* Brings the count of its unwritten bytes up to date. Call it before a launch uses the region. */
void gt_sim_host_writes_count(gt_sim_region *region);
/* Stops tracking the region if some of these bytes show another writer. */
void gt_sim_host_writes_review(gt_sim_region *region, uintptr_t address, size_t size);
