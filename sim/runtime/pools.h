/* Stream-ordered allocation. A pool caches no memory here: it only tracks usage. */
#pragma once

#include "allocation.h"
#include "graph_memory.h"

/* Frees device memory, whether or not it came from a pool. Returns false for an invalid pointer. */
bool gt_sim_pools_release(const void *pointer);
/* NULL unless it is from a pool. */
cudaMemPool_t gt_sim_pool_of(const gt_sim_allocation *allocation);
/* Whether kernels on `device` may use a stream-ordered allocation of another device. Peer access
 * has no part in that. */
bool gt_sim_pools_grant_access(const gt_sim_allocation *allocation, int device);
