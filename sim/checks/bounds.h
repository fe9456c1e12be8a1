/* Accesses to bytes that are not that side's to use, or not in that way: global-oob, shared-oob,
 * use-after-free, host-pointer and misaligned. */
#pragma once

#include "regions.h"

/* A lane's access lies within no live region. `last` is the one that its site used last, or NULL.
 */
void gt_sim_bounds_report(const gt_sim_access *access, unsigned lane, const gt_sim_region *last);
/* Reports those of `lanes` whose addresses are not multiples of the access's size. */
void gt_sim_bounds_report_misaligned(const gt_sim_access *access, uint32_t lanes,
                                     const gt_sim_region *region);
/* Notes in `outcome` if a finding has explained its fault. */
void gt_sim_bounds_end_launch(gt_sim_outcome *outcome);
