/* Tells the checkers what warps do. Call these only for a block that is `checked`. Unless they say
 * otherwise, they are about the warp's running group. They do not return if the checkers want the
 * launch run again. */
#pragma once

#include "state.h"

gt_sim_lanes gt_ptx_watched_lanes(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask);
/* Call it after sending an event, and before touching memory. */
void gt_ptx_heed_restart(gt_ptx_warp *warp);
void gt_ptx_watch_side_effect(gt_ptx_warp *warp);

/* Where a block keeps the permit for an access. Those of shared memory last only until the next
 * barrier, so all loads of a variable share one, and so do all its atomics. */
static inline gt_sim_permit *gt_ptx_permit_of(gt_ptx_block *block, const gt_ptx_op *op,
                                              bool is_shared, uint64_t address)
{
    enum { QUARTER = GT_PTX_PERMITS / 4, VARIABLES_APART = 4096 };
    if (is_shared)
        return &block->permits[address / VARIABLES_APART % QUARTER + (op->is_atomic ? QUARTER : 0)];
    return &block->permits[2 * QUARTER + (uintptr_t)op / (2 * sizeof *op) % (2 * QUARTER)];
}

/* `base` and `offsets` are as in a gt_sim_access, but count from the start of shared memory if the
 * access is there. */
void gt_ptx_watch_access(gt_ptx_warp *warp, bool is_shared, gt_sim_access_shape shape,
                         uint64_t base, const uint64_t *offsets);
/* For an access whose lanes may be in any space. */
void gt_ptx_watch_generic_access(gt_ptx_warp *warp);
/* One lane uses the bytes at a generic address. */
void gt_ptx_watch_range(gt_ptx_warp *warp, unsigned lane, const gt_sim_site *site, uint64_t address,
                        size_t size);

/* These groups are about to run their collective instructions as one. */
void gt_ptx_watch_meeting(gt_ptx_warp *warp, const gt_ptx_group *groups, unsigned count);
/* Returns whether the checkers have reported it. */
bool gt_ptx_watch_deadlock(gt_ptx_warp *warp, const char *what);
void gt_ptx_watch_exit(gt_ptx_warp *warp);

void gt_ptx_watch_start(gt_ptx_block *block);
void gt_ptx_watch_opening(gt_ptx_block *block, unsigned barrier);
