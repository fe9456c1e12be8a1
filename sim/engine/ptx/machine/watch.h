/* Tells the checkers what warps do. Call these only for a block that is `checked`. Unless they say
 * otherwise, they are about the warp's running group. They do not return if the checkers want the
 * launch run again. */
#pragma once

#include "state.h"

gt_sim_lanes gt_ptx_watched_lanes(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask);
/* Call it after sending an event, and before touching memory. */
void gt_ptx_heed_restart(gt_ptx_warp *warp);
void gt_ptx_watch_side_effect(gt_ptx_warp *warp);

/* The one that served the access last, or any other. */
static inline const gt_sim_permit *gt_ptx_likely_permit(const gt_ptx_block *block,
                                                        const gt_ptx_op *op)
{
    return &block->permits.all[block->permits.hints[op->hint]];
}

static inline bool gt_ptx_permit_serves(const gt_sim_permit *permit, const gt_ptx_op *op,
                                        uintptr_t address)
{
    return address - permit->start < permit->size && (permit->claims || permit->kind == op->kind);
}

/* For an access at an address of this process; NULL if the block has none. */
static inline const gt_sim_permit *gt_ptx_permit_for(gt_ptx_block *block, const gt_ptx_op *op,
                                                     uintptr_t address)
{
    gt_ptx_permits *permits = &block->permits;
    if (__builtin_expect(gt_ptx_permit_serves(gt_ptx_likely_permit(block, op), op, address), 1))
        return gt_ptx_likely_permit(block, op);
    for (uint8_t i = 0; i < permits->granted && i < GT_PTX_PERMITS; i++) {
        if (gt_ptx_permit_serves(&permits->all[i], op, address))
            return &permits->all[permits->hints[op->hint] = i];
    }
    return NULL;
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
