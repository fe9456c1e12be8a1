/* The API that builds and changes graphs. */
#include "clusters.h"
#include "copies.h"
#include "events.h"
#include "functions.h"
#include "graph_memory.h"
#include "handles.h"
#include "launch.h"
#include "streams.h"
#include "symbols.h"

static gt_sim_handle_kind condition_kind = {.size = sizeof(gt_sim_condition)};

/* Where a new node goes. */
typedef struct {
    cudaGraphNode_t *node;
    cudaGraph_t graph;
    const cudaGraphNode_t *after;
    size_t count;
} insertion_point;

#define HERE ((insertion_point){node, graph, after, count})

static bool is_valid(insertion_point at)
{
    if (!at.node || !gt_sim_graph_holds(at.graph, at.after, at.count))
        return false;
    gt_sim_nodes seen = {0};
    gt_sim_nodes_add_all(&seen, (gt_sim_nodes){(cudaGraphNode_t *)at.after, at.count});
    bool are_distinct = seen.count == at.count;
    gt_sim_nodes_clear(&seen);
    return are_distinct;
}

static cudaError_t forbid_nodes(cudaGraph_t graph, int types)
{
    return gt_sim_graph_node_types(graph) & types ? cudaErrorNotSupported : cudaSuccess;
}

static cudaError_t add(insertion_point at, enum cudaGraphNodeType type, gt_sim_work work)
{
    GT_SIM_ENTER(is_valid(at));
    work.device = gt_sim_current_device();
    gt_sim_work_keep(&work);
    *at.node = gt_sim_graph_add(at.graph, type, &work,
                                (gt_sim_nodes){(cudaGraphNode_t *)at.after, at.count});
    return cudaSuccess;
}

static cudaError_t replace(cudaGraphNode_t node, enum cudaGraphNodeType type, gt_sim_work work)
{
    GT_SIM_ENTER(gt_sim_node_is_open(node) && node->type == type);
    work.device = node->work.device;
    if (work.kind == GT_SIM_KERNEL_WORK && node->work.kind == GT_SIM_KERNEL_WORK) {
        work.grid.cooperative = node->work.grid.cooperative;
        if (!work.grid.cluster.x)
            work.grid.cluster = node->work.grid.cluster;
        GT_SIM_TRY(gt_sim_choose_cluster(&work.grid, gt_sim_function_find(work.grid.kernel).stub));
    }
    gt_sim_work_keep(&work);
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
    GT_SIM_TRY(forbid_nodes(graph, GT_SIM_UNCLONABLE_NODES));
    *clone = gt_sim_graph_clone(graph);
    return cudaSuccess;
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph)
{
    GT_SIM_ENTER(gt_sim_graph_is_open(graph) && !graph->is_child);
    GT_SIM_REQUIRE(!graph->is_capturing, cudaErrorIllegalState);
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

cudaError_t cudaGraphAddMemcpyNodeToSymbol(GT_SIM_NEW_NODE, const void *symbol, const void *from,
                                           size_t size, size_t offset, enum cudaMemcpyKind kind)
{
    GT_SIM_TRY(gt_sim_symbol_check_copy(&symbol, size, offset, kind, cudaMemcpyHostToDevice));
    return cudaGraphAddMemcpyNode1D(node, graph, after, count, (char *)symbol + offset, from, size,
                                    kind);
}

cudaError_t cudaGraphAddMemcpyNodeFromSymbol(GT_SIM_NEW_NODE, void *to, const void *symbol,
                                             size_t size, size_t offset, enum cudaMemcpyKind kind)
{
    GT_SIM_TRY(gt_sim_symbol_check_copy(&symbol, size, offset, kind, cudaMemcpyDeviceToHost));
    return cudaGraphAddMemcpyNode1D(node, graph, after, count, to, (const char *)symbol + offset,
                                    size, kind);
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

static cudaError_t add_child(insertion_point at, struct cudaChildGraphNodeParams params)
{
    cudaGraph_t child = params.graph;
    bool moves = params.ownership == cudaGraphChildGraphOwnershipMove;
    GT_SIM_ENTER(gt_sim_graph_is_open(child) && child != at.graph &&
                 (moves ? !child->is_child : !params.ownership));
    GT_SIM_TRY(forbid_nodes(child, GT_SIM_UNCLONABLE_NODES & ~(moves ? GT_SIM_MEMORY_NODES : 0)));
    GT_SIM_TRY(add(at, cudaGraphNodeTypeGraph, (gt_sim_work){0}));
    gt_sim_node_add_child(*at.node, moves ? child : gt_sim_graph_clone(child));
    return cudaSuccess;
}

cudaError_t cudaGraphAddChildGraphNode(GT_SIM_NEW_NODE, cudaGraph_t child)
{
    return add_child(HERE, (struct cudaChildGraphNodeParams){.graph = child});
}

cudaError_t cudaGraphAddEventRecordNode(GT_SIM_NEW_NODE, cudaEvent_t event)
{
    GT_SIM_ENTER(gt_sim_event_is_open(event));
    return add(HERE, cudaGraphNodeTypeEventRecord, gt_sim_event_work(&event));
}

cudaError_t cudaGraphAddEventWaitNode(GT_SIM_NEW_NODE, cudaEvent_t event)
{
    GT_SIM_ENTER(gt_sim_event_is_open(event));
    GT_SIM_TRY(add(HERE, cudaGraphNodeTypeWaitEvent, (gt_sim_work){0}));
    (*node)->event = event;
    return cudaSuccess;
}

static unsigned accessors_of(const struct cudaMemAllocNodeParams *params)
{
    unsigned accessors = 0;
    for (size_t i = 0; params->accessDescs && i < params->accessDescCount; i++) {
        if (params->accessDescs[i].flags && gt_sim_is_device(params->accessDescs[i].location.id))
            accessors |= 1U << params->accessDescs[i].location.id;
    }
    return accessors;
}

cudaError_t cudaGraphAddMemAllocNode(GT_SIM_NEW_NODE, struct cudaMemAllocNodeParams *params)
{
    GT_SIM_ENTER(params && is_valid(HERE) &&
                 params->poolProps.allocType != cudaMemAllocationTypeInvalid &&
                 params->poolProps.location.type != cudaMemLocationTypeInvalid &&
                 gt_sim_is_device(params->poolProps.location.id));
    GT_SIM_TRY(gt_sim_graph_memory_reserve(graph, &params->dptr, params->bytesize,
                                           params->poolProps.location.id, accessors_of(params)));
    return add(HERE, cudaGraphNodeTypeMemAlloc, gt_sim_alloc_work(params->dptr));
}

cudaError_t cudaGraphAddMemFreeNode(GT_SIM_NEW_NODE, void *pointer)
{
    GT_SIM_ENTER(is_valid(HERE));
    GT_SIM_TRY(gt_sim_graph_memory_add_free(graph, pointer));
    return add(HERE, cudaGraphNodeTypeMemFree, gt_sim_free_work(pointer, NULL));
}

cudaError_t cudaGraphConditionalHandleCreate(cudaGraphConditionalHandle *handle, cudaGraph_t graph,
                                             unsigned int value, unsigned int flags)
{
    GT_SIM_ENTER(handle && gt_sim_graph_is_open(graph) && flags <= cudaGraphCondAssignDefault);
    gt_sim_condition *condition = gt_sim_handle_open(&condition_kind);
    *condition = (gt_sim_condition){.initial = value, .resets = flags};
    *handle = (uintptr_t)condition;
    return cudaSuccess;
}

void cudaGraphSetConditional(cudaGraphConditionalHandle handle, unsigned int value)
{
    gt_sim_condition *condition = (gt_sim_condition *)(uintptr_t)handle;
    if (gt_sim_handle_is_open(&condition_kind, condition))
        condition->value = value;
    else
        gt_sim_set_fault(cudaErrorIllegalAddress);
}

static cudaError_t add_conditional(insertion_point at, struct cudaConditionalNodeParams *params)
{
    gt_sim_condition *condition = (gt_sim_condition *)(uintptr_t)params->handle;
    unsigned max_bodies = params->type == cudaGraphCondTypeWhile ? 1
                          : params->type == cudaGraphCondTypeIf  ? 2
                                                                 : UINT_MAX;
    GT_SIM_ENTER(gt_sim_handle_is_open(&condition_kind, condition) &&
                 (unsigned)params->type <= cudaGraphCondTypeSwitch && params->size &&
                 params->size <= max_bodies && !condition->has_node);
    GT_SIM_TRY(add(at, cudaGraphNodeTypeConditional, (gt_sim_work){0}));
    cudaGraphNode_t node = *at.node;
    node->condition = condition;
    node->condition_type = params->type;
    condition->has_node = true;
    for (unsigned i = 0; i < params->size; i++)
        gt_sim_node_add_child(node, gt_sim_graph_open());
    params->phGraph_out = node->children;
    return cudaSuccess;
}

cudaError_t cudaGraphAddNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after,
                             const cudaGraphEdgeData *edges, size_t count,
                             struct cudaGraphNodeParams *params)
{
    (void)edges;
    GT_SIM_ENTER(params && !params->reserved0[0] && !params->reserved0[1] &&
                 !params->reserved0[2] && !params->reserved2);
    switch (params->type) {
    case cudaGraphNodeTypeKernel:
        return cudaGraphAddKernelNode(node, graph, after, count, &params->kernel);
    case cudaGraphNodeTypeMemcpy:
        return cudaGraphAddMemcpyNode(node, graph, after, count, &params->memcpy.copyParams);
    case cudaGraphNodeTypeMemset:
        return cudaGraphAddMemsetNode(node, graph, after, count, &params->memset);
    case cudaGraphNodeTypeHost:
        return cudaGraphAddHostNode(node, graph, after, count, &params->host);
    case cudaGraphNodeTypeGraph:
        return add_child(HERE, params->graph);
    case cudaGraphNodeTypeEmpty:
        return cudaGraphAddEmptyNode(node, graph, after, count);
    case cudaGraphNodeTypeWaitEvent:
        return cudaGraphAddEventWaitNode(node, graph, after, count, params->eventWait.event);
    case cudaGraphNodeTypeEventRecord:
        return cudaGraphAddEventRecordNode(node, graph, after, count, params->eventRecord.event);
    case cudaGraphNodeTypeMemAlloc:
        return cudaGraphAddMemAllocNode(node, graph, after, count, &params->alloc);
    case cudaGraphNodeTypeMemFree:
        return cudaGraphAddMemFreeNode(node, graph, after, count, params->free.dptr);
    case cudaGraphNodeTypeConditional:
        return add_conditional(HERE, &params->conditional);
    case cudaGraphNodeTypeExtSemaphoreSignal:
    case cudaGraphNodeTypeExtSemaphoreWait:
        gt_sim_unsupported("graph nodes for semaphores", NULL, 0);
    default:
        return gt_sim_fail(cudaErrorInvalidValue);
    }
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                     const cudaGraphNode_t *to, const cudaGraphEdgeData *edges,
                                     size_t count)
{
    (void)edges; /* they only let a node start early */
    GT_SIM_ENTER(gt_sim_graph_holds(graph, from, count) && gt_sim_graph_holds(graph, to, count));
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
    GT_SIM_ENTER(gt_sim_graph_holds(graph, from, count) && gt_sim_graph_holds(graph, to, count));
    if (count)
        GT_SIM_TRY(forbid_nodes(graph, GT_SIM_MEMORY_NODES));
    for (size_t i = 0; i < count; i++)
        GT_SIM_REQUIRE(gt_sim_nodes_remove(&to[i]->after, from[i]), cudaErrorInvalidValue);
    return cudaSuccess;
}

cudaError_t cudaGraphDestroyNode(cudaGraphNode_t node)
{
    GT_SIM_ENTER(gt_sim_node_is_open(node));
    GT_SIM_TRY(forbid_nodes(node->graph, GT_SIM_MEMORY_NODES));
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

cudaError_t cudaGraphMemcpyNodeSetParams1D(cudaGraphNode_t node, void *to, const void *from,
                                           size_t size, enum cudaMemcpyKind kind)
{
    gt_sim_work work;
    GT_SIM_TRY(gt_sim_copy_1d(to, from, size, kind, &work));
    return replace(node, cudaGraphNodeTypeMemcpy, work);
}

cudaError_t cudaGraphMemcpyNodeSetParamsToSymbol(cudaGraphNode_t node, const void *symbol,
                                                 const void *from, size_t size, size_t offset,
                                                 enum cudaMemcpyKind kind)
{
    GT_SIM_TRY(gt_sim_symbol_check_copy(&symbol, size, offset, kind, cudaMemcpyHostToDevice));
    return cudaGraphMemcpyNodeSetParams1D(node, (char *)symbol + offset, from, size, kind);
}

cudaError_t cudaGraphMemcpyNodeSetParamsFromSymbol(cudaGraphNode_t node, void *to,
                                                   const void *symbol, size_t size, size_t offset,
                                                   enum cudaMemcpyKind kind)
{
    GT_SIM_TRY(gt_sim_symbol_check_copy(&symbol, size, offset, kind, cudaMemcpyDeviceToHost));
    return cudaGraphMemcpyNodeSetParams1D(node, to, (const char *)symbol + offset, size, kind);
}

cudaError_t cudaGraphEventRecordNodeSetEvent(cudaGraphNode_t node, cudaEvent_t event)
{
    GT_SIM_ENTER(gt_sim_event_is_open(event));
    return replace(node, cudaGraphNodeTypeEventRecord, gt_sim_event_work(&event));
}

cudaError_t cudaGraphEventWaitNodeSetEvent(cudaGraphNode_t node, cudaEvent_t event)
{
    GT_SIM_ENTER(gt_sim_event_is_open(event));
    GT_SIM_TRY(replace(node, cudaGraphNodeTypeWaitEvent, (gt_sim_work){0}));
    node->event = event;
    return cudaSuccess;
}

cudaError_t cudaGraphNodeSetParams(cudaGraphNode_t node, struct cudaGraphNodeParams *params)
{
    GT_SIM_ENTER(params);
    switch (params->type) {
    case cudaGraphNodeTypeKernel:
        return cudaGraphKernelNodeSetParams(node, &params->kernel);
    case cudaGraphNodeTypeMemcpy:
        return cudaGraphMemcpyNodeSetParams(node, &params->memcpy.copyParams);
    case cudaGraphNodeTypeMemset:
        return cudaGraphMemsetNodeSetParams(node, &params->memset);
    case cudaGraphNodeTypeHost:
        return cudaGraphHostNodeSetParams(node, &params->host);
    case cudaGraphNodeTypeEventRecord:
        return cudaGraphEventRecordNodeSetEvent(node, params->eventRecord.event);
    case cudaGraphNodeTypeWaitEvent:
        return cudaGraphEventWaitNodeSetEvent(node, params->eventWait.event);
    default:
        return gt_sim_fail(cudaErrorNotSupported);
    }
}
