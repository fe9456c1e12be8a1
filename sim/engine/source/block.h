/* Schedules the threads of one block on one system thread.
 *
 * Threads run in order of rank as a plain loop. One that has to wait keeps the stack that it is
 * on, and the loop goes on from the next rank on another. So a kernel without barriers costs no
 * switches, and the order of a block's threads is the same on every run. Another
 * schedule (core/schedule.h) has them all wait first, and resumes their warps in its own order.
 *
 * A thread that ends after a barrier keeps its stack too. If all do, the grid's next block only
 * resumes them, in the same order, which costs far less than starting each. */
#pragma once

#include "block_state.h"

/* A block can run any number of times, for grids with up to `capacity` threads in a block. */
gt_sim_block *gt_sim_block_open(gt_sim_stacks *stacks, unsigned capacity);
void gt_sim_block_close(gt_sim_block *block);
/* Frees the stacks of the threads that it has kept. Call it before the block runs another grid. */
void gt_sim_block_dismiss(gt_sim_block *block);

/* These return true when the block has ended, and false if it is set aside because it waits for
 * other blocks. */
bool gt_sim_block_start(gt_sim_block *block, gt_sim_run *run, uint64_t number, uint3 index);
bool gt_sim_block_resume(gt_sim_block *block);

/* For the running thread. */

/* Starts any call that may wait. */
gt_sim_thread *gt_sim_block_enter(gt_sim_block *block);

/* Takes note of what the threads from `resumed_thread` up to `end` wait for. */
void gt_sim_block_notice(gt_sim_block *block, gt_sim_thread *end);

static inline void gt_sim_block_wait_in_warp(gt_sim_block *block, const gt_sim_thread *thread)
{
    block->warps[thread->rank / GT_SIM_WARP_SIZE].waiting |= 1U << thread->rank % GT_SIM_WARP_SIZE;
    block->waiting_warps |= 1U << thread->rank / GT_SIM_WARP_SIZE;
}

/* Runs other threads until `self` has been put in `ready` and its turn has come. */
void gt_sim_block_wait(gt_sim_block *block, gt_sim_thread *self);
