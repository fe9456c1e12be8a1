/* The barriers of a block. A warp arrives at one as a whole, once all its lanes have. */
#pragma once

#include "state.h"

/* The variants of the instruction. Its sources are the barrier's number, how many threads take
 * part (0 for all), a predicate to count, and the member mask. */
enum { GT_PTX_BARRIER_WAITS, GT_PTX_BARRIER_GOES_ON, GT_PTX_BARRIER_COUNTS };

gt_ptx_warp_function gt_ptx_run_barrier;
/* Gives how many predicates were `variant` at the warp's last barrier that counted them. */
gt_ptx_warp_function gt_ptx_run_barrier_votes;

/* Opens the barrier at which all warps that have not ended wait, if there is one. */
bool gt_ptx_barriers_open(gt_ptx_block *block);
