/* Happens-before within a launch, by PTX's memory model.
 *
 * Barriers of a whole block or warp only note the time. All other synchronisation passes vector
 * clocks: partial warp barriers, named barriers and mbarriers, and release and acquire. It departs
 * from the model where nearly all CUDA code does:
 * - a fence covers all the lanes that execute it together, and a strong write by any thread that
 *   is ordered after it by a barrier completes the release;
 * - what __threadfence() has released is acquired by an atomic or a volatile load alone. */
#pragma once

#include "blocks.h"

/* Whether the access of `record` happens before what a lane does now. */
bool gt_sim_order_is_before(uint64_t record, const gt_sim_lanes *by, unsigned lane);
/* The same for the end of a block. */
bool gt_sim_order_is_before_end(uint64_t record, const gt_sim_checked_block *block);

/* For an access that is not before a lane: why it would be if warps ran in lockstep, or NULL. */
const char *gt_sim_order_lockstep_reason(uint64_t record, const gt_sim_lanes *by, unsigned lane);

/* Whether the block that made `record` lies within a scope around `block`. */
bool gt_sim_scope_includes(gt_sim_scope scope, const gt_sim_checked_block *block, uint64_t record);

/* Releases and acquires as a strong access does, after it has been recorded. */
void gt_sim_order_see_strong(const gt_sim_access *access, uint32_t lanes);

void gt_sim_order_close_block(gt_sim_checked_block *block);
void gt_sim_order_end_attempt(void);
