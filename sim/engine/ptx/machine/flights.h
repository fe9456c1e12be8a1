/* Asynchronous operations between their issue and their completion. One lands as late as it may:
 * when a thread waits for its group or tests its mbarrier, or else when its block ends. Only a
 * program that `is_async` has any. */
#pragma once

#include "state.h"

/* The start of a larger struct, which has no pointers of its own to free. */
typedef struct gt_ptx_flight {
    /* Completes it for some of its lanes. It must not fault. */
    void (*land)(struct gt_ptx_flight *flight, uint32_t lanes);
    /* Finishes reading its source. May be NULL. */
    void (*read)(struct gt_ptx_flight *flight);
    gt_ptx_warp *warp;
    const gt_ptx_instruction *instruction;
    gt_sim_lanes by; /* the lanes that have not landed; the rest is set only with checks */
    const uint64_t *barrier;
    const gt_ptx_block *barrier_owner;
    uint64_t number;               /* among those of its warp and kind */
    uint32_t groups[GT_PTX_LANES]; /* how many each lane had committed before it */
    struct gt_ptx_flight *next;
} gt_ptx_flight;

/* These return `size` bytes, in which the caller sets `land` and all that follows the flight. */
void *gt_ptx_flight_in_group(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t lanes,
                             gt_ptx_group_kind kind, size_t size);
void *gt_ptx_flight_to_barrier(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t lanes,
                               const gt_ptx_block *owner, const uint64_t *barrier, size_t size);

void gt_ptx_commit_group(gt_ptx_warp *warp, gt_ptx_group_kind kind, uint32_t lanes);
/* For all but each lane's latest `left` groups. */
void gt_ptx_await_groups(gt_ptx_warp *warp, gt_ptx_group_kind kind, uint32_t lanes, unsigned left);
void gt_ptx_await_reads(gt_ptx_warp *warp, gt_ptx_group_kind kind, uint32_t lanes, unsigned left);
/* Lands what the lanes had issued when the warp's `issued` of that kind was `count`. */
void gt_ptx_land_earlier(gt_ptx_warp *warp, gt_ptx_group_kind kind, uint32_t lanes, uint64_t count);
/* Lands the oldest that signals an mbarrier. Returns false if there is none. */
bool gt_ptx_land_one(gt_ptx_cluster *cluster, const uint64_t *barrier);
/* Lands all that a block has issued, or that signals one of its mbarriers. */
void gt_ptx_land_all(gt_ptx_block *block);
/* Forgets those of a cluster that was abandoned. */
void gt_ptx_drop_flights(gt_ptx_cluster *cluster);

/* With checks, the first gives a ticket for the warp's latest product, and the second reports its
 * source if that is the ticket of one in flight. 0 is no ticket. */
gt_ptx_warp_function gt_ptx_run_take_ticket, gt_ptx_run_check_ticket;
