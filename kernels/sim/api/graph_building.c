/* The API that builds and changes graphs. */
#include "copies.h"
#include "events.h"
#include "launch.h"
#include "pools.h"
#include "streams.h"

/* Where a new node goes. */
typedef struct {
    cudaGraphNode_t *node;
    cudaGraph_t graph;
    const cudaGraphNode_t *after;
    size_t count;
} place;

#define HERE ((place){node, graph, after, count})

static bool are_in(cudaGraph_t graph, const cudaGraphNode_t *nodes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!nodes || !gt_sim_node_is_open(nodes[i]) || nodes[i]->graph != graph)
            return false;
    }
    return gt_sim_graph_is_open(graph);
}

static cudaError_t add(place at, enum cudaGraphNodeType type, gt_sim_work work)
{
    GT_SIM_ENTER(at.node && are_in(at.graph, at.after, at.count));
    work.device = gt_sim_current_device();
    *at.node = gt_sim_graph_add(at.graph, type, &work,
                                (gt_sim_nodes){(cudaGraphNode_t *)at.after, at.count});
    return cudaSuccess;
}

static cudaError_t replace(cudaGraphNode_t node, enum cudaGraphNodeType type, gt_sim_work work)
{
    GT_SIM_ENTER(gt_sim_node_is_open(node) && node->type == type);
    work.device = node->work.device;
    gt_sim_work_close(&node->work);
    node->work = gt_sim_work_copy(&work);
    return cudaSuccess;
}

cudaError_t cudaGraphCreate(cudaGraph_t *graph, unsigned int flags)
{
    GT_SIM_ENTER(graph && !flags);
    *graph = gt_sim_graph_open();
    return cudaSuccess;
}

cudaError_t cudaGraphClone(cudaGraph_t *clone, cudaGraph_t graph)
{
    GT_SIM_ENTER(clone && gt_sim_graph_is_open(graph));
    *clone = gt_sim_graph_clone(graph);
    return cudaSuccess;
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph)
{
    GT_SIM_ENTER(gt_sim_graph_is_open(graph));
    gt_sim_graph_close(graph);
    return cudaSuccess;
}

cudaError_t cudaGraphAddEmptyNode(GT_SIM_NEW_NODE)
{
    return add(HERE, cudaGraphNodeTypeEmpty, (gt_sim_work){0});
}

cudaError_t cudaGraphAddKernelNode(GT_SIM_NEW_NODE, const struct cudaKernelNodeParams *params)
{
    gt_sim_work work;
    GT_SIM_TRY(gt_sim_launch_prepare(params, &work));
    cudaError_t error = add(HERE, cudaGraphNodeTypeKernel, work);
    gt_sim_work_close(&work);
    return error;
}

cudaError_t cudaGraphAddMemcpyNode(GT_SIM_NEW_NODE, const struct cudaMemcpy3DParms *params)
{
    gt_sim_work work;
    GT_SIM_TRY(gt_sim_copy_3d(params, &work));
    return add(HERE, cudaGraphNodeTypeMemcpy, work);
}

cudaError_t cudaGraphAddMemcpyNode1D(GT_SIM_NEW_NODE, void *to, const void *from, size_t size,
                                     enum cudaMemcpyKind kind)
{
    gt_sim_work work;
    GT_SIM_TRY(gt_sim_copy_1d(to, from, size, kind, &work));
    return add(HERE, cudaGraphNodeTypeMemcpy, work);
}

cudaError_t cudaGraphAddMemsetNode(GT_SIM_NEW_NODE, const struct cudaMemsetParams *params)
{
    gt_sim_work work;
    GT_SIM_TRY(gt_sim_fill_2d(params, &work));
    return add(HERE, cudaGraphNodeTypeMemset, work);
}

cudaError_t cudaGraphAddHostNode(GT_SIM_NEW_NODE, const struct cudaHostNodeParams *params)
{
    GT_SIM_ENTER(params && params->fn);
    return add(HERE, cudaGraphNodeTypeHost, gt_sim_host_work(params));
}

cudaError_t cudaGraphAddChildGraphNode(GT_SIM_NEW_NODE, cudaGraph_t child)
{
    GT_SIM_ENTER(gt_sim_graph_is_open(child) && child != graph);
    GT_SIM_TRY(add(HERE, cudaGraphNodeTypeGraph, (gt_sim_work){0}));
    (*node)->child = gt_sim_graph_clone(child);
    return cudaSuccess;
}

cudaError_t cudaGraphAddEventRecordNode(GT_SIM_NEW_NODE, cudaEvent_t event)
{
    GT_SIM_ENTER(gt_sim_event_is_open(event));
    return add(HERE, cudaGraphNodeTypeEventRecord, gt_sim_event_work(&event));
}

cudaError_t cudaGraphAddEventWaitNode(GT_SIM_NEW_NODE, cudaEvent_t event)
{
    GT_SIM_ENTER(gt_sim_event_is_open(event));
    return add(HERE, cudaGraphNodeTypeWaitEvent, (gt_sim_work){0});
}

cudaError_t cudaGraphAddMemAllocNode(GT_SIM_NEW_NODE, struct cudaMemAllocNodeParams *params)
{
    GT_SIM_ENTER(params && node && are_in(graph, after, count));
    GT_SIM_TRY(gt_sim_graph_memory_reserve(&params->dptr, params->bytesize));
    return add(HERE, cudaGraphNodeTypeMemAlloc, (gt_sim_work){0});
}

cudaError_t cudaGraphAddMemFreeNode(GT_SIM_NEW_NODE, void *pointer)
{
    GT_SIM_ENTER(gt_sim_graph_memory_holds(pointer));
    return add(HERE, cudaGraphNodeTypeMemFree, (gt_sim_work){0});
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                     const cudaGraphNode_t *to, const cudaGraphEdgeData *edges,
                                     size_t count)
{
    (void)edges; /* they only let a node start early */
    GT_SIM_ENTER(are_in(graph, from, count) && are_in(graph, to, count));
    for (size_t i = 0; i < count; i++)
        GT_SIM_REQUIRE(from[i] != to[i] && gt_sim_nodes_add(&to[i]->after, from[i]),
                       cudaErrorInvalidValue);
    return cudaSuccess;
}

cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                        const cudaGraphNode_t *to, const cudaGraphEdgeData *edges,
                                        size_t count)
{
    (void)edges;
    GT_SIM_ENTER(are_in(graph, from, count) && are_in(graph, to, count));
    for (size_t i = 0; i < count; i++)
        GT_SIM_REQUIRE(gt_sim_nodes_remove(&to[i]->after, from[i]), cudaErrorInvalidValue);
    return cudaSuccess;
}

cudaError_t cudaGraphDestroyNode(cudaGraphNode_t node)
{
    GT_SIM_ENTER(gt_sim_node_is_open(node));
    gt_sim_graph_remove(node);
    return cudaSuccess;
}

cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node,
                                         const struct cudaKernelNodeParams *params)
{
    gt_sim_work work;
    GT_SIM_TRY(gt_sim_launch_prepare(params, &work));
    cudaError_t error = replace(node, cudaGraphNodeTypeKernel, work);
    gt_sim_work_close(&work);
    return error;
}

cudaError_t cudaGraphMemcpyNodeSetParams(cudaGraphNode_t node,
                                         const struct cudaMemcpy3DParms *params)
{
    gt_sim_work work;
    GT_SIM_TRY(gt_sim_copy_3d(params, &work));
    return replace(node, cudaGraphNodeTypeMemcpy, work);
}

cudaError_t cudaGraphMemsetNodeSetParams(cudaGraphNode_t node,
                                         const struct cudaMemsetParams *params)
{
    gt_sim_work work;
    GT_SIM_TRY(gt_sim_fill_2d(params, &work));
    return replace(node, cudaGraphNodeTypeMemset, work);
}

cudaError_t cudaGraphHostNodeSetParams(cudaGraphNode_t node,
                                       const struct cudaHostNodeParams *params)
{
    GT_SIM_ENTER(params && params->fn);
    return replace(node, cudaGraphNodeTypeHost, gt_sim_host_work(params));
}

/* These lists take the room in `*count`, and leave there the number written or, without an array
 * to write to, the number that there are. */

static cudaError_t list_nodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count,
                              bool roots_only)
{
    GT_SIM_ENTER(count && gt_sim_graph_is_open(graph));
    size_t listed = 0;
    for (size_t i = 0; i < graph->nodes.count && (!nodes || listed < *count); i++) {
        if (roots_only && graph->nodes.items[i]->after.count)
            continue;
        if (nodes)
            nodes[listed] = graph->nodes.items[i];
        listed++;
    }
    *count = listed;
    return cudaSuccess;
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count)
{
    return list_nodes(graph, nodes, count, false);
}

cudaError_t cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count)
{
    return list_nodes(graph, nodes, count, true);
}

cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to,
                              cudaGraphEdgeData *edges, size_t *count)
{
    GT_SIM_ENTER(count && !from == !to && gt_sim_graph_is_open(graph));
    size_t listed = 0;
    for (size_t i = 0; i < graph->nodes.count; i++) {
        cudaGraphNode_t node = graph->nodes.items[i];
        for (size_t j = 0; j < node->after.count && (!from || listed < *count); j++, listed++) {
            if (!from)
                continue;
            from[listed] = node->after.items[j];
            to[listed] = node;
            if (edges)
                edges[listed] = (cudaGraphEdgeData){0};
        }
    }
    *count = listed;
    return cudaSuccess;
}

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, enum cudaGraphNodeType *type)
{
    GT_SIM_ENTER(type && gt_sim_node_is_open(node));
    *type = node->type;
    return cudaSuccess;
}

cudaError_t cudaGraphNodeFindInClone(cudaGraphNode_t *node, cudaGraphNode_t original,
                                     cudaGraph_t clone)
{
    GT_SIM_ENTER(node && gt_sim_graph_is_open(clone) && gt_sim_graph_find_clone(clone, original));
    *node = gt_sim_graph_find_clone(clone, original);
    return cudaSuccess;
}
