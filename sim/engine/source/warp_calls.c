/* How a lane enters a warp function and waits in it. */
#include "block.h"
#include "warp.h"

/* The usual shuffle: the lanes have come to it in order, and `last` is the first to tell the
 * scheduler. They are still linked, so they can go again as they are. */
static bool shuffle_in_order(gt_sim_block *block, gt_sim_thread *last)
{
    gt_sim_thread *lanes = last - (GT_SIM_WARP_SIZE - 1);
    uint64_t values[GT_SIM_WARP_SIZE];
    for (unsigned lane = 0; lane < GT_SIM_WARP_SIZE; lane++) {
        if (lanes[lane].op != (GT_SIM_WARP_SHUFFLE | GT_SIM_UNNOTICED) && &lanes[lane] != last)
            return false;
        values[lane] = lanes[lane].value;
    }
    gt_sim_block_notice(block, lanes);
    for (unsigned lane = 0; lane < GT_SIM_WARP_SIZE; lane++) {
        lanes[lane].op = GT_SIM_WARP_SHUFFLE;
        lanes[lane].value = values[lanes[lane].source];
    }
    block->ready = lanes;
    gt_sim_self.steps += GT_SIM_WARP_SIZE;
    return true;
}

uint64_t gt_sim_warp(gt_sim_warp_op op, unsigned mask, uint64_t value, unsigned source)
{
    gt_sim_block *block = gt_sim_self.block;
    bool may_end_shuffle = gt_sim_self.unnoticed && op == GT_SIM_WARP_SHUFFLE && mask == ~0U &&
                           gt_sim_self.thread->rank % GT_SIM_WARP_SIZE == GT_SIM_WARP_SIZE - 1;
    gt_sim_thread *self = may_end_shuffle ? gt_sim_self.thread : gt_sim_block_enter(block);
    self->op = (uint8_t)op;
    self->mask = mask | 1U << self->rank % GT_SIM_WARP_SIZE;
    self->value = value;
    self->source = source % GT_SIM_WARP_SIZE;
    if (!may_end_shuffle || !shuffle_in_order(block, self)) {
        const gt_sim_warp_state *state = &block->warps[self->rank / GT_SIM_WARP_SIZE];
        if (may_end_shuffle)
            gt_sim_block_enter(block);
        gt_sim_block_wait_in_warp(block, self);
        if (!(mask & state->alive & ~state->waiting))
            gt_sim_warp_try_to_complete(block, self);
    }
    gt_sim_block_wait(block, self);
    return self->value;
}
