/* The allocations of graph memory nodes. One has the same address at every launch, so its storage
 * is never released: allocating and freeing only change its state. */
#pragma once

#include "graph.h"

/* The `flags` of such an allocation in the table of allocations. */
enum { GT_SIM_GRAPH_ALLOCATION = 1 << 30 };

/* Reserves the address for an allocation node of `owner`. `accessors` has a bit for each other
 * device that may use it. */
cudaError_t gt_sim_graph_memory_reserve(cudaGraph_t owner, void **pointer, size_t size, int device,
                                        unsigned accessors);
bool gt_sim_graph_memory_grants_access(const void *pointer, int device);
bool gt_sim_graph_memory_holds(const void *pointer);
struct cudaMemAllocNodeParams gt_sim_graph_memory_describe(void *pointer);
/* Validates a new free node of `graph`, and records it. */
cudaError_t gt_sim_graph_memory_add_free(cudaGraph_t graph, const void *pointer);

/* Whether a launch has allocated it, and nothing has freed it since. */
bool gt_sim_graph_memory_is_live(const void *pointer);
/* Notes the launch of an allocation node or a free node. */
void gt_sim_graph_memory_launch(cudaGraphNode_t node);
/* For cudaFree. Returns false if it is already free, or if its own graph frees it. */
bool gt_sim_graph_memory_free(const void *pointer);
