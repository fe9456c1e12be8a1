/* Which accesses of a launch happen before which.
 *
 * One system thread runs all of a checked launch, so one clock serves. It ticks whenever threads
 * synchronise, and an access is recorded with the time at which it was made:
 *
 *     time (32 bits) | thread's rank (10) | site (16) | atomic (1) | unused (1) | bytes (4)
 *
 * A "floor" is the lowest record of some time: all that are less came before that. */
#pragma once

#include "debuginfo/places.h"

enum {
    GT_SIM_BYTES = 0xF,
    GT_SIM_ATOMIC = 0x20,
    GT_SIM_SITE_SHIFT = 6,
    GT_SIM_MOST_SITES = 1 << 16,
    GT_SIM_RANK_SHIFT = 22,
    GT_SIM_WARP_SHIFT = GT_SIM_RANK_SHIFT + 5,
};

/* What a block's threads know of each other. */
typedef struct gt_sim_block_order gt_sim_block_order;

/* For the running thread. */
GT_SIM_HIDDEN extern struct gt_sim_order {
    uint64_t stamp;  /* the time and its rank */
    uint64_t launch; /* the start of the launch, or its last grid barrier */
    uint64_t turn;   /* since when its block has run without a pause */
    uint64_t block;  /* its block's start or last barrier */
    uint64_t now;
    const uint64_t *warps; /* when all the lanes of each warp of its block last met */
} gt_sim_order;

static inline unsigned gt_sim_rank_of(uint64_t record)
{
    return (uint32_t)record >> GT_SIM_RANK_SHIFT;
}

/* Settles the common cases. `floor` is `block` for shared memory, and else `launch`. */
static inline bool gt_sim_is_plainly_before(uint64_t record, uint64_t floor)
{
    if (record < floor)
        return true;
    uint32_t difference = (uint32_t)(record ^ gt_sim_order.stamp);
    return record >= gt_sim_order.turn &&
           (record < gt_sim_order.block || !(difference >> GT_SIM_RANK_SHIFT) ||
            (!(difference >> GT_SIM_WARP_SHIFT) &&
             record < gt_sim_order.warps[gt_sim_rank_of(record) / 32]));
}

/* Settles the rest. With `flags_are_unseen`, threads may wait for each other without atomics. */
bool gt_sim_is_before(uint64_t record, bool flags_are_unseen);
/* The place in the grid of the block that made the access. */
uint64_t gt_sim_block_of(uint64_t record);

/* Returns true if the clock had to start again, which voids all records. */
bool gt_sim_order_begin_launch(void);
void gt_sim_order_end_launch(void);

/* `*order` is NULL or was used for an earlier block. The caller frees it with free(). */
void gt_sim_order_begin_block(gt_sim_block_order **order, uint64_t number);
void gt_sim_order_resume_block(gt_sim_block_order *order);
/* Call it whenever a thread of the running block starts or goes on, after any of those below. */
static inline void gt_sim_order_run(unsigned rank)
{
    gt_sim_order.stamp = gt_sim_order.now | rank << GT_SIM_RANK_SHIFT;
}

/* Each of these once, before any of the threads goes on. */
void gt_sim_order_pass_barrier(void);
void gt_sim_order_pass_grid_barrier(void);
void gt_sim_order_meet(unsigned warp, unsigned lanes, bool are_all);
/* `warp` has passed a barrier with `count` warps from `first`. */
void gt_sim_order_meet_warps(unsigned warp, unsigned first, unsigned count);

/* The running thread's. */
void gt_sim_order_fence(bool whole_device);
void gt_sim_order_atomic(void);
