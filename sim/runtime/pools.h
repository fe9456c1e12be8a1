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

/* From now on the devices' default pools stand for a framework's caching allocator. What they give
 * may be used in any stream at once, is freed with no regard to order, and is never a leak. */
void gt_sim_pools_serve_tensors(void);
bool gt_sim_is_tensor(const gt_sim_allocation *allocation);
