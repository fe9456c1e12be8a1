/* Checks accesses to an allocation that has parts, which is one whose `is_annotated` is set. */
#pragma once

#include "checks/lanes.h"

/* `*allowed` holds bytes that the access's site may use, and starts out empty in each attempt. */
void gt_sim_pools_check_access(const gt_sim_access *access, uint32_t lanes, gt_sim_span *allowed);
/* For one end of a copy, or a fill. A pool may clear or move itself as a whole, so this reports
 * only what starts in a suballocation and runs past it, short of the allocation's end. */
void gt_sim_pools_check_copy(uintptr_t start, size_t size, bool is_write);
