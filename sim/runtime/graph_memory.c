#include "graph_memory.h"

#include "allocations.h"
#include "core/report.h"

#include <search.h>

typedef struct {
    const void *pointer;
    uint64_t owner, last_freeing_graph; /* graph ids */
    unsigned accessors;
    enum { RESERVED, LIVE, FREED } state;
} graph_allocation;

static void *tree;

static int compare(const void *left, const void *right)
{
    uintptr_t a = (uintptr_t)((const graph_allocation *)left)->pointer;
    uintptr_t b = (uintptr_t)((const graph_allocation *)right)->pointer;
    return (a > b) - (a < b);
}

static graph_allocation *find(const void *pointer)
{
    gt_sim_lock();
    graph_allocation **node = tfind(&(graph_allocation){.pointer = pointer}, &tree, compare);
    graph_allocation *found = node ? *node : NULL;
    gt_sim_unlock();
    return found;
}

cudaError_t gt_sim_graph_memory_reserve(cudaGraph_t owner, void **pointer, size_t size, int device,
                                        unsigned accessors)
{
    GT_SIM_ENTER(size);
    GT_SIM_REQUIRE(!owner->is_child, cudaErrorNotSupported);
    *pointer = gt_sim_allocate_on(device, size, GT_SIM_GRAPH_ALLOCATION);
    GT_SIM_REQUIRE(*pointer, cudaErrorMemoryAllocation);
    graph_allocation added = {.pointer = *pointer, .owner = owner->id, .accessors = accessors};
    gt_sim_lock();
    if (!tsearch(gt_sim_duplicate(&added, sizeof added), &tree, compare))
        gt_sim_fatal("out of memory");
    gt_sim_unlock();
    return cudaSuccess;
}

bool gt_sim_graph_memory_holds(const void *pointer)
{
    return find(pointer);
}

bool gt_sim_graph_memory_grants_access(const void *pointer, int device)
{
    return find(pointer)->accessors >> device & 1;
}

static bool is_freed_by_owner(const graph_allocation *allocation)
{
    return allocation->last_freeing_graph == allocation->owner;
}

cudaError_t gt_sim_graph_memory_add_free(cudaGraph_t graph, const void *pointer)
{
    graph_allocation *allocation = find(pointer);
    GT_SIM_ENTER(allocation && !is_freed_by_owner(allocation) &&
                 allocation->last_freeing_graph != graph->id);
    GT_SIM_REQUIRE(!graph->is_child, cudaErrorNotSupported);
    allocation->last_freeing_graph = graph->id;
    return cudaSuccess;
}

bool gt_sim_graph_memory_is_live(const void *pointer)
{
    return find(pointer)->state == LIVE;
}

void gt_sim_graph_memory_launch(cudaGraphNode_t node)
{
    find(node->work.memory.pointer)->state = node->type == cudaGraphNodeTypeMemAlloc ? LIVE : FREED;
}

bool gt_sim_graph_memory_free(const void *pointer)
{
    graph_allocation *allocation = find(pointer);
    if (allocation->state == FREED || is_freed_by_owner(allocation))
        return false;
    allocation->state = FREED;
    return true;
}
