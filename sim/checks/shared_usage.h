/* What a speculative attempt does for shared memory in place of keeping records: see claims.h. */
#pragma once

#include "blocks.h"

/* Call it under gt_sim_lock, when a site first uses a block's variable. It may ask for a restart.
 * Returns whether the variable has claims, as against records and a bitmap of written bytes. */
bool gt_sim_shared_usage_open(gt_sim_region *region, const gt_sim_access *access,
                              const gt_sim_site_state *site);
/* For lanes within the variable, whose addresses and size are multiples of 1 << `shift`. Returns
 * whether they need records. */
bool gt_sim_shared_usage_see(gt_sim_region *region, const gt_sim_access *access, uint32_t lanes,
                             const gt_sim_site_state *site, unsigned shift);
