/* Warp functions. Each lane leaves its operands and waits; the last to arrive works out all the
 * results and makes the lanes ready. */
#pragma once

#include "block_state.h"

/* Completes the function that `self` waits in, if all its lanes are in it too. */
bool gt_sim_warp_try_to_complete(gt_sim_block *block, const gt_sim_thread *self);

/* For when no thread of the block is ready: completes the functions that were waiting for lanes
 * which have since exited or gone elsewhere. Returns false if there are none. */
bool gt_sim_warps_release(gt_sim_block *block);

/* Stops the grid, naming a lane that waits for one which will never come. */
_Noreturn void gt_sim_warps_deadlock(gt_sim_block *block);
