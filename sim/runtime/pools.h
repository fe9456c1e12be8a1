/* Stream-ordered allocation. A pool keeps no memory of its own here: it only counts. */
#pragma once

#include "state.h"

/* Memory that a graph allocates has the same address at every launch, so it is reserved once and
 * kept until the device is reset. Freeing it does nothing. */
cudaError_t gt_sim_graph_memory_reserve(void **pointer, size_t size);
bool gt_sim_graph_memory_holds(const void *pointer);

/* Frees device memory, whether or not it came from a pool. Returns false if `pointer` is none. */
bool gt_sim_pools_release(const void *pointer);
