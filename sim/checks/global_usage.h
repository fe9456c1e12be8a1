/* What a speculative attempt does for global memory in place of keeping records: see claims.h. */
#pragma once

#include "shadow.h"

/* Call it under gt_sim_lock, when a site first uses an allocation. Sets the shadow's usage for this
 * attempt, or asks for a restart if the site breaks it. `tag` is that of the site's records. */
void gt_sim_global_usage_open(gt_sim_shadow *shadow, const gt_sim_access *access, uint64_t tag);

/* For an allocation that is GT_SIM_ONLY_ATOMIC: adds what the lanes will change to the undo log. */
void gt_sim_global_usage_save(gt_sim_shadow *shadow, const gt_sim_access *access, uint32_t lanes);
/* For one that is GT_SIM_CLAIMED, and lanes whose addresses and size are multiples of 1 << `shift`.
 * Returns those that have not stored to all their bytes before. */
uint32_t gt_sim_global_usage_claim(gt_sim_shadow *shadow, const gt_sim_access *access,
                                   uint32_t lanes, unsigned shift);

/* After all workers have stopped. Asks for a restart if two have taken one granule at once. */
void gt_sim_global_usage_verify(void);
/* For an attempt that counts: marks what the owners have stored as written. */
void gt_sim_global_usage_commit(void);
