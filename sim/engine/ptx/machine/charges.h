/* Charges a worker's steps to the budget, and reports its progress. Only a block that ends or makes
 * headway is charged for. That leaves a kernel that hangs to the time limit, which fails it, where
 * the budget would only skip it. */
#pragma once

#include "state.h"

/* A warp's start, barrier or turn of a loop counts as it does for 32 optimised threads of the
 * source engine. */
enum { GT_PTX_STEPS_PER_WARP = 4 };

/* Adds the block's steps to those that its worker has yet to charge. */
static inline void gt_ptx_take_steps(gt_ptx_block *block)
{
    block->worker->steps += block->steps * GT_PTX_STEPS_PER_WARP;
    block->steps = 0;
}

/* Stops the run if the budget is spent. */
void gt_ptx_charge(gt_ptx_worker *worker, bool has_made_headway);
/* Adds the worker's coverage counts to the program's. */
void gt_ptx_hand_over_counts(gt_ptx_worker *worker);
