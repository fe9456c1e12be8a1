/* Runs the blocks of a cluster in turn, on one worker. These stand in for the functions of block.h,
 * whose block is the cluster's first. A run with neither clusters nor asynchronous instructions has
 * no gt_ptx_cluster, and they only pass its blocks on. */
#pragma once

#include "state.h"

/* `number` and `index` count clusters. */
void gt_ptx_cluster_start(gt_ptx_block *first, uint64_t number, const uint32_t index[3]);
bool gt_ptx_cluster_run(gt_ptx_block *first);
void gt_ptx_cluster_close(gt_ptx_block *first);

/* The lanes have tested a barrier of their cluster in vain. They give way at the next turn of a
 * loop. */
void gt_ptx_stall(gt_ptx_warp *warp, uint32_t lanes);

/* Rounds in which all of a cluster's threads stall and no barrier changes, after which they are
 * taken to wait for ever. The likeliest culprit's test says so first. */
enum {
    GT_PTX_DEADLOCK_FOR_BYTES = 20000,
    GT_PTX_DEADLOCK_FOR_ARRIVALS,
    GT_PTX_DEADLOCK_FOR_CLUSTER,
};
