/* Runs the warps of a block in turn. */
#pragma once

#include "state.h"

/* A gt_ptx_block serves one block after another, and one launch after another. */
gt_ptx_block *gt_ptx_block_open(gt_ptx_worker *worker);
void gt_ptx_block_close(gt_ptx_block *block);

void gt_ptx_block_start(gt_ptx_block *block, uint64_t number, const uint32_t index[3]);
/* Returns true once all its threads have ended, and false if they seem to wait for another block
 * or the run has stopped. */
bool gt_ptx_block_run(gt_ptx_block *block);

/* Makes the first of the ready warps the one that runs. */
static inline gt_ptx_warp *gt_ptx_block_take_warp(gt_ptx_block *block)
{
    gt_ptx_warp *warp = block->worker->warp = &block->warps[gt_ptx_first_lane(block->ready)];
    block->ready &= block->ready - 1;
    return warp;
}
