/* What the checkers keep for each worker, block and warp of an attempt, and the blocks' time. */
#pragma once

#include "claims.h"
#include "clock.h"
#include "record.h"
#include "regions.h"
#include "scratch.h"
#include "table.h"

enum { GT_SIM_SCOPES = GT_SIM_SCOPE_BLOCK + 1, GT_SIM_RECENT_SITES = 8 };

typedef struct {
    gt_sim_scratch scratch;
    uint64_t next_time, end_time; /* those that it has yet to give to blocks */
    gt_sim_checked_block *blocks, *idle_blocks;
    void *idle_rows;                   /* for shadow.c */
    struct gt_sim_cached_site *cached; /* for access.c; it outlasts the attempt */
    char padding[64];                  /* keeps workers off each other's cache lines */
} gt_sim_check_worker;

/* What fences have covered, which a later strong write passes on. Indexed by scope. */
typedef struct {
    gt_sim_clock *clocks[GT_SIM_SCOPES];
    bool is_sequential; /* one of the fences was, as __threadfence() is */
} gt_sim_fenced;

typedef struct {
    uint64_t met;       /* when all its lanes were last at a warp barrier */
    uint64_t exchanged; /* and in a shuffle or the like */
    uint32_t exited;
    uint32_t fell_off; /* lanes that have exited without a `return` */
    /* Its last recorded accesses, in a ring. */
    struct {
        uint32_t site_number, lanes;
    } recent[GT_SIM_RECENT_SITES];
    unsigned recent_count;

    /* These are all NULL unless the block `has_clocks`. */
    gt_sim_clock *knows[GT_SIM_WARP_SIZE]; /* what each lane has acquired since the last barrier */
    gt_sim_clock *observed[GT_SIM_SCOPES]; /* what a fence of that scope would acquire */
    gt_sim_fenced fenced;

    uint64_t lane_exchanged[GT_SIM_WARP_SIZE]; /* where only some lanes took part */
} gt_sim_checked_warp;

struct gt_sim_checked_block {
    gt_sim_check_worker *worker;
    uint64_t number;
    uint64_t now;
    uint64_t run_start, run_end; /* all times in between are its own */
    uint64_t start, barrier;     /* the latter is when it last passed one, or its start */
    bool is_now_used;            /* some record has the time `now` */
    bool has_ended, has_clocks;
    bool has_polled;       /* one of its threads has read a flag */
    bool has_spun;         /* and has done so in a loop, with a volatile load */
    bool is_early;         /* the kernel before this launch may still be running */
    uint64_t proxy_fenced; /* when one of its threads last ran a proxy fence */

    gt_sim_claimant claimant;

    gt_sim_clock *knows; /* what its threads had acquired by the last barrier */
    gt_sim_fenced fenced;
    gt_sim_table locations, barriers; /* for order.c, by their addresses in its shared memory */

    /* The blocks of its cluster. One that is in none leads itself, and has no next. */
    gt_sim_checked_block *leader, *next_peer;
    bool is_in_cluster;
    bool has_cluster_met;  /* in the leader: all have arrived at the cluster's barrier */
    gt_sim_table visitors; /* for clusters.c */

    /* For barriers.c: */
    gt_sim_lanes first_arrival; /* at the next barrier; no mask if none has come */
    int skipper;                /* the rank of a thread that has skipped it, or -1 */

    uintptr_t shared_memory;
    gt_sim_region **shared; /* for each of the launch's variables; NULL until it is used */
    size_t shared_count;

    gt_sim_checked_block *next, *next_idle;
    unsigned warp_count;
    gt_sim_checked_warp warps[];
};

/* All that came before this time is ordered before all that comes after. */
GT_SIM_HIDDEN extern uint64_t gt_sim_grid_floor;

void gt_sim_blocks_begin_attempt(unsigned count);
/* Calls `close` for each block that has not been retired, and gives back all scratch memory. */
void gt_sim_blocks_end_attempt(void (*close)(gt_sim_checked_block *block));
gt_sim_check_worker *gt_sim_check_worker_at(unsigned index);

uint64_t gt_sim_blocks_granules_owned(void);
/* Threads, counting whole warps. */
unsigned gt_sim_checked_block_size(void);

/* The block is no longer used, and holds no clocks. Its memory may serve another. */
void gt_sim_block_retire(gt_sim_checked_block *block);

/* Moves the block on to a time that no record has yet, and returns it. */
uint64_t gt_sim_block_tick(gt_sim_checked_block *block);

/* A time that is after all of the block's records. */
static inline uint64_t gt_sim_block_fresh_time(gt_sim_checked_block *block)
{
    return block->is_now_used ? gt_sim_block_tick(block) : block->now;
}

/* Moves it past all times that its worker has given out. */
void gt_sim_block_leap(gt_sim_checked_block *block);

/* Puts all claims of the block, or of one of its warps, before those that it makes from now on. */
void gt_sim_block_tick_claims(gt_sim_checked_block *block);
void gt_sim_warp_tick_claims(gt_sim_checked_block *block, unsigned warp);

enum { GT_SIM_RUN_BITS = 5, GT_SIM_BATCH_BITS = 16 };
GT_SIM_HIDDEN extern uint32_t *gt_sim_time_owners[];

/* The low bits of the number of the block that made an access. */
static inline uint32_t gt_sim_record_block(uint64_t record)
{
    uint64_t time = (record & ~GT_SIM_RECORD_PENDING) >> GT_SIM_TIME_SHIFT;
    return gt_sim_time_owners[time >> GT_SIM_BATCH_BITS]
                             [time % (1 << GT_SIM_BATCH_BITS) >> GT_SIM_RUN_BITS];
}

/* The block's shared variable that holds `address`, or else the nearest; NULL if it has none. */
gt_sim_region *gt_sim_block_shared_near(gt_sim_checked_block *block, uintptr_t address);
/* The same for an access to shared or global memory. */
gt_sim_region *gt_sim_access_region_near(const gt_sim_access *access, uintptr_t address);
