/* A block of fibers, and the GPU thread that runs now. */
#pragma once

#include "fiber.h"
#include "run.h"
#include "shared.h"
#include "stacks.h"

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
    unsigned first_rank;    /* of the thread that enters the kernel first */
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

/* The lanes of the warp that starts at rank `first`: the block's last may lack some. */
static inline unsigned gt_sim_block_lanes(const gt_sim_block *block, unsigned first)
{
    return block->size - first >= GT_SIM_WARP_SIZE ? ~0U : (1U << (block->size - first)) - 1;
}

/* Ends the running grid from one of its threads. The outcome's place defaults to the kernel's. */
_Noreturn void gt_sim_grid_stop(gt_sim_outcome *outcome);
