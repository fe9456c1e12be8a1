/* Stream-ordered allocation. A pool caches no memory here: it only tracks usage. */
#pragma once

#include "graph_memory.h"

/* Frees device memory, whether or not it came from a pool. Returns false for an invalid pointer. */
bool gt_sim_pools_release(const void *pointer);
