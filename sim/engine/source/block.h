/* Schedules the threads of one block on one system thread.
 *
 * Threads run in order of rank as a plain loop. One that has to wait keeps the stack that it is
 * on, and the loop goes on from the next rank on another. So a kernel without barriers costs no
 * switches, and the order of a block's threads is the same on every run.
 *
 * A thread that ends after a barrier keeps its stack too. If all do, the grid's next block only
 * resumes them, in the same order, which costs far less than starting each. */
#pragma once

#include "fiber.h"
#include "run.h"
#include "shared.h"
#include "stacks.h"

enum { GT_SIM_WARP_SIZE = 32, GT_SIM_MAX_WARPS = GT_SIM_MAX_BLOCK_THREADS / GT_SIM_WARP_SIZE };

typedef struct {
    gt_sim_thread *head, **tail;
} gt_sim_queue;

typedef struct {
    unsigned alive;                /* lanes that have had to wait, and have not exited */
    unsigned waiting;              /* lanes in a warp function */
    unsigned arrivals, generation; /* of the barrier for a group of warps that starts here */
} gt_sim_warp_state;

typedef struct gt_sim_block {
    /* The ready threads go first, then those yet to start, and then those that have yielded. */
    gt_sim_thread *ready;
    gt_sim_queue yielded, at_barrier;
    /* The last that the scheduler resumed. From it up to the running thread, all have begun to
     * wait by themselves. `ready`, `at_barrier` and `warps` are stale until it catches up. */
    gt_sim_thread *resumed_thread;
    unsigned size, started; /* `started` is up to date only while no plain loop runs */
    gt_sim_thread *kept;    /* threads that have ended and still have their stacks */
    unsigned kept_count;
    bool passed_barrier;
    unsigned waiting_warps; /* those with a lane in a warp function */
    unsigned votes, last_votes;
    uint64_t barriers, last_grid_barrier, grid_barriers;

    /* How long its threads have only been yielding to each other. */
    unsigned impatience, poller;
    bool did_work;
    const volatile void *watched;

    gt_sim_run *run;
    uint3 index;
    uint64_t number; /* its place in the grid */
    gt_sim_stacks *stacks;
    void *loop_stack;       /* of the plain loop that runs now */
    gt_sim_context worker;  /* where to go when it ends or is set aside */
    gt_sim_context resumed; /* where it was when it was set aside */
    bool ended;
    bool takes_turns; /* it has been set aside before */
    gt_sim_shared_copy shared;
    struct gt_sim_block *next;

    gt_sim_warp_state warps[GT_SIM_MAX_WARPS];
    unsigned capacity;
    gt_sim_thread threads[];
} gt_sim_block;

/* A block can run any number of times, for grids with up to `capacity` threads in a block. */
gt_sim_block *gt_sim_block_open(gt_sim_stacks *stacks, unsigned capacity);
void gt_sim_block_close(gt_sim_block *block);
/* Frees the stacks of the threads that it has kept. Call it before the block runs another grid. */
void gt_sim_block_dismiss(gt_sim_block *block);

/* These return true when the block has ended, and false if it is set aside because it waits for
 * other blocks. */
bool gt_sim_block_start(gt_sim_block *block, gt_sim_run *run, uint64_t number, uint3 index);
bool gt_sim_block_resume(gt_sim_block *block);

/* The lanes of the warp that starts at rank `first`: the block's last may lack some. */
static inline unsigned gt_sim_block_lanes(const gt_sim_block *block, unsigned first)
{
    return block->size - first >= GT_SIM_WARP_SIZE ? ~0U : (1U << (block->size - first)) - 1;
}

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
