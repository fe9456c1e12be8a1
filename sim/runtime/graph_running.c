/* The API that instantiates, updates and launches graphs. */
#include "copies.h"
#include "core/report.h"
#include "graph_launch.h"
#include "graph_memory.h"
#include "graph_update.h"
#include "handles.h"
#include "stream_state.h"
#include "streams.h"
#include "symbols.h"

#include <pthread.h>
#include <stdlib.h>

struct CUgraphExec_st {
    cudaGraph_t graph; /* its own clone */
    gt_sim_vclock last_launch;
    unsigned long long flags;
    uint64_t source_id; /* of the graph that was instantiated */
};

static gt_sim_handle_kind exec_kind = {.size = sizeof(struct CUgraphExec_st)};

/* A launch that a kernel has asked for. */
typedef struct device_launch {
    cudaGraphExec_t exec;
    bool is_tail;
    struct device_launch *next;
} device_launch;

/* While any graph exists that kernels may launch, graphs are launched one at a time. */
static struct {
    _Atomic size_t launchable;
    pthread_mutex_t lock;
    cudaGraphExec_t _Atomic running;
    device_launch *asked_for; /* by `running`, the latest first */
} on_device = {.lock = PTHREAD_MUTEX_INITIALIZER};

static bool is_for_device(cudaGraphExec_t exec)
{
    return exec->flags & cudaGraphInstantiateFlagDeviceLaunch;
}

static bool is_open(cudaGraphExec_t exec)
{
    return gt_sim_handle_is_open(&exec_kind, exec);
}

/* Whether the GPU can run the graph without the host, as it must the body of a conditional node. */
static bool runs_on_device(cudaGraph_t graph)
{
    int allowed = GT_SIM_DEVICE_WORK_NODES | 1 << cudaGraphNodeTypeEmpty |
                  1 << cudaGraphNodeTypeGraph | 1 << cudaGraphNodeTypeConditional;
    return !(gt_sim_graph_node_types(graph) & ~allowed);
}

static bool has_supported_nodes(cudaGraph_t graph, unsigned long long flags)
{
    if (flags & cudaGraphInstantiateFlagDeviceLaunch)
        return runs_on_device(graph) && gt_sim_graph_node_types(graph) & GT_SIM_DEVICE_WORK_NODES;
    for (size_t i = 0; i < graph->nodes.count; i++) {
        cudaGraphNode_t node = graph->nodes.items[i];
        for (unsigned j = 0; node->condition && j < node->child_count; j++) {
            if (!runs_on_device(node->children[j]))
                return false;
        }
    }
    return true;
}

static bool is_instantiated(cudaGraph_t graph)
{
    return is_open(graph->last_exec) && graph->last_exec->source_id == graph->id;
}

cudaError_t cudaGraphInstantiateWithParams(cudaGraphExec_t *exec, cudaGraph_t graph,
                                           cudaGraphInstantiateParams *params)
{
    enum {
        EXCLUSIVE = cudaGraphInstantiateFlagAutoFreeOnLaunch | cudaGraphInstantiateFlagDeviceLaunch
    };
    GT_SIM_ENTER(params);
    params->errNode_out = NULL;
    params->result_out = cudaGraphInstantiateError;
    GT_SIM_REQUIRE(exec && gt_sim_graph_is_open(graph) &&
                       params->flags < 2ULL * cudaGraphInstantiateFlagUseNodePriority &&
                       (params->flags & EXCLUSIVE) != EXCLUSIVE,
                   cudaErrorInvalidValue);
    GT_SIM_REQUIRE(!is_instantiated(graph) ||
                       !(gt_sim_graph_node_types(graph) & GT_SIM_UNCLONABLE_NODES),
                   cudaErrorNotSupported);
    params->result_out = cudaGraphInstantiateNodeOperationNotSupported;
    GT_SIM_REQUIRE(has_supported_nodes(graph, params->flags), cudaErrorInvalidValue);
    params->result_out = cudaGraphInstantiateInvalidStructure;
    GT_SIM_REQUIRE(!gt_sim_graph_has_cycle(graph), cudaErrorInvalidValue);
    params->result_out = cudaGraphInstantiateSuccess;
    *exec = graph->last_exec = gt_sim_handle_open(&exec_kind);
    **exec = (struct CUgraphExec_st){gt_sim_graph_clone(graph), .flags = params->flags,
                                     .source_id = graph->id};
    on_device.launchable += is_for_device(*exec);
    return cudaSuccess;
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *exec, cudaGraph_t graph,
                                          unsigned long long flags)
{
    GT_SIM_ENTER(!(flags & cudaGraphInstantiateFlagUpload)); /* it needs a stream */
    return cudaGraphInstantiateWithParams(exec, graph,
                                          &(cudaGraphInstantiateParams){.flags = flags});
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *exec, cudaGraph_t graph, unsigned long long flags)
{
    return cudaGraphInstantiateWithFlags(exec, graph, flags);
}

cudaError_t cudaGraphExecGetFlags(cudaGraphExec_t exec, unsigned long long *flags)
{
    GT_SIM_ENTER(flags && is_open(exec));
    *flags = exec->flags & ~(unsigned long long)cudaGraphInstantiateFlagUpload;
    return cudaSuccess;
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t exec)
{
    GT_SIM_ENTER(is_open(exec));
    on_device.launchable -= is_for_device(exec);
    if (exec->graph->objects.count) /* which its work may still be using */
        gt_sim_queue_finish(&exec->last_launch);
    gt_sim_graph_close(exec->graph);
    gt_sim_vclock_clear(&exec->last_launch);
    gt_sim_handle_close(&exec_kind, exec);
    return cudaSuccess;
}

cudaError_t cudaGraphUpload(cudaGraphExec_t exec, cudaStream_t stream)
{
    GT_SIM_ENTER(is_open(exec));
    return gt_sim_stream_check(stream);
}

static bool has_unfreed_memory(cudaGraph_t graph)
{
    for (size_t i = 0; i < graph->nodes.count; i++) {
        cudaGraphNode_t node = graph->nodes.items[i];
        if (node->type == cudaGraphNodeTypeMemAlloc &&
            gt_sim_graph_memory_is_live(node->work.memory.pointer))
            return true;
        if (node->type == cudaGraphNodeTypeGraph && has_unfreed_memory(node->children[0]))
            return true;
    }
    return false;
}

static cudaError_t launch_from_kernel(cudaGraphExec_t exec, cudaStream_t stream)
{
    bool is_tail = stream == cudaStreamGraphTailLaunch;
    GT_SIM_ENTER(on_device.running && is_open(exec) && is_for_device(exec) &&
                 (is_tail || stream == cudaStreamGraphFireAndForget ||
                  stream == cudaStreamGraphFireAndForgetAsSibling) &&
                 (is_tail || exec != on_device.running));
    gt_sim_lock();
    device_launch asked = {exec, is_tail, on_device.asked_for};
    on_device.asked_for = gt_sim_duplicate(&asked, sizeof asked);
    gt_sim_unlock();
    return cudaSuccess;
}

cudaGraphExec_t cudaGetCurrentGraphExec(void)
{
    cudaGraphExec_t exec = on_device.running;
    return gt_sim_in_kernel() && exec && is_for_device(exec) ? exec : NULL;
}

/* Puts what the last graph asked for in front of `later`: tail launches after the others. */
static device_launch *take_asked_for(device_launch *later)
{
    for (int tails = 1; tails >= 0; tails--) {
        for (device_launch **link = &on_device.asked_for; *link;) {
            device_launch *launch = *link;
            if (launch->is_tail != tails) {
                link = &launch->next;
                continue;
            }
            *link = launch->next;
            launch->next = later;
            later = launch;
        }
    }
    return later;
}

static void launch_with_descendants(cudaGraphExec_t exec, gt_sim_stream_order *stream)
{
    pthread_mutex_lock(&on_device.lock);
    device_launch *next = gt_sim_duplicate(&(device_launch){.exec = exec}, sizeof *next);
    while (next) {
        device_launch *later = next->next;
        on_device.running = exec = next->exec;
        free(next);
        gt_sim_graph_launch(exec->graph, stream, &exec->last_launch);
        gt_sim_queue_finish(&exec->last_launch);
        next = take_asked_for(later);
    }
    on_device.running = NULL;
    pthread_mutex_unlock(&on_device.lock);
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t exec, cudaStream_t stream)
{
    if (gt_sim_in_kernel())
        return launch_from_kernel(exec, stream);
    GT_SIM_TRY(cudaGraphUpload(exec, stream));
    GT_SIM_TRY(gt_sim_capture_check_stream(stream));
    GT_SIM_REQUIRE(exec->flags & cudaGraphInstantiateFlagAutoFreeOnLaunch ||
                       !has_unfreed_memory(exec->graph),
                   cudaErrorInvalidValue);
    if (on_device.launchable)
        launch_with_descendants(exec, gt_sim_stream_order_of(stream));
    else
        gt_sim_graph_launch(exec->graph, gt_sim_stream_order_of(stream), &exec->last_launch);
    return cudaSuccess;
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t exec, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo *info)
{
    GT_SIM_ENTER(info);
    *info = (cudaGraphExecUpdateResultInfo){.result = cudaGraphExecUpdateError};
    GT_SIM_REQUIRE(is_open(exec) && gt_sim_graph_is_open(graph), cudaErrorInvalidValue);
    *info = gt_sim_graph_check_update(exec->graph, graph);
    GT_SIM_REQUIRE(info->result == cudaGraphExecUpdateSuccess, cudaErrorGraphExecUpdateFailure);
    cudaGraph_t updated = gt_sim_graph_clone(graph);
    /* Nodes are still named by those of the graph that was first instantiated. */
    for (size_t i = 0; i < updated->nodes.count; i++) {
        updated->nodes.items[i]->original_id = exec->graph->nodes.items[i]->original_id;
        updated->nodes.items[i]->disabled = exec->graph->nodes.items[i]->disabled;
    }
    gt_sim_graph_close(exec->graph);
    exec->graph = updated;
    return cudaSuccess;
}

/* The exec's own copy of `node`, or NULL. */
static cudaGraphNode_t own_node(cudaGraphExec_t exec, cudaGraphNode_t node)
{
    return is_open(exec) ? gt_sim_graph_find_clone(exec->graph, node) : NULL;
}

static bool is_1d(struct cudaExtent extent)
{
    return extent.width && extent.height == 1 && extent.depth == 1;
}

static cudaError_t check_copy_update(cudaGraphNode_t own, const gt_sim_work *work)
{
    GT_SIM_ENTER(own && own->work.kind == GT_SIM_COPY_WORK && is_1d(own->work.copy.extent) &&
                 is_1d(work->copy.extent) && gt_sim_work_can_update(&own->work, work));
    return cudaSuccess;
}

cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                             const struct cudaKernelNodeParams *params)
{
    return cudaGraphKernelNodeSetParams(own_node(exec, node), params);
}

cudaError_t cudaGraphExecMemcpyNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                             const struct cudaMemcpy3DParms *params)
{
    gt_sim_work work;
    GT_SIM_TRY(gt_sim_copy_3d(params, &work));
    GT_SIM_TRY(check_copy_update(own_node(exec, node), &work));
    return cudaGraphMemcpyNodeSetParams(own_node(exec, node), params);
}

cudaError_t cudaGraphExecMemcpyNodeSetParams1D(cudaGraphExec_t exec, cudaGraphNode_t node, void *to,
                                               const void *from, size_t size,
                                               enum cudaMemcpyKind kind)
{
    gt_sim_work work;
    GT_SIM_TRY(gt_sim_copy_1d(to, from, size, kind, &work));
    GT_SIM_TRY(check_copy_update(own_node(exec, node), &work));
    return cudaGraphMemcpyNodeSetParams1D(own_node(exec, node), to, from, size, kind);
}

cudaError_t cudaGraphExecMemcpyNodeSetParamsToSymbol(cudaGraphExec_t exec, cudaGraphNode_t node,
                                                     const void *symbol, const void *from,
                                                     size_t size, size_t offset,
                                                     enum cudaMemcpyKind kind)
{
    GT_SIM_TRY(gt_sim_symbol_check_copy(&symbol, size, offset, kind, cudaMemcpyHostToDevice));
    return cudaGraphExecMemcpyNodeSetParams1D(exec, node, (char *)symbol + offset, from, size,
                                              kind);
}

cudaError_t cudaGraphExecMemcpyNodeSetParamsFromSymbol(cudaGraphExec_t exec, cudaGraphNode_t node,
                                                       void *to, const void *symbol, size_t size,
                                                       size_t offset, enum cudaMemcpyKind kind)
{
    GT_SIM_TRY(gt_sim_symbol_check_copy(&symbol, size, offset, kind, cudaMemcpyDeviceToHost));
    return cudaGraphExecMemcpyNodeSetParams1D(exec, node, to, (const char *)symbol + offset, size,
                                              kind);
}

cudaError_t cudaGraphExecMemsetNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                             const struct cudaMemsetParams *params)
{
    gt_sim_work work;
    cudaGraphNode_t own = own_node(exec, node);
    GT_SIM_TRY(gt_sim_fill_2d(params, &work));
    GT_SIM_REQUIRE(own && work.fill.extent.width && gt_sim_work_can_update(&own->work, &work),
                   cudaErrorInvalidValue);
    return cudaGraphMemsetNodeSetParams(own, params);
}

cudaError_t cudaGraphExecHostNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                           const struct cudaHostNodeParams *params)
{
    return cudaGraphHostNodeSetParams(own_node(exec, node), params);
}

cudaError_t cudaGraphExecEventRecordNodeSetEvent(cudaGraphExec_t exec, cudaGraphNode_t node,
                                                 cudaEvent_t event)
{
    return cudaGraphEventRecordNodeSetEvent(own_node(exec, node), event);
}

cudaError_t cudaGraphExecEventWaitNodeSetEvent(cudaGraphExec_t exec, cudaGraphNode_t node,
                                               cudaEvent_t event)
{
    return cudaGraphEventWaitNodeSetEvent(own_node(exec, node), event);
}

cudaError_t cudaGraphExecChildGraphNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                                 cudaGraph_t child)
{
    cudaGraphNode_t own = own_node(exec, node);
    GT_SIM_ENTER(own && own->type == cudaGraphNodeTypeGraph && gt_sim_graph_is_open(child) &&
                 gt_sim_graph_check_update(own->children[0], child).result ==
                     cudaGraphExecUpdateSuccess);
    gt_sim_graph_close(own->children[0]);
    own->children[0] = gt_sim_graph_clone(child);
    return cudaSuccess;
}

cudaError_t cudaGraphExecNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                       struct cudaGraphNodeParams *params)
{
    if (params && params->type == cudaGraphNodeTypeGraph)
        return cudaGraphExecChildGraphNodeSetParams(exec, node, params->graph.graph);
    if (params && params->type == cudaGraphNodeTypeMemcpy)
        return cudaGraphExecMemcpyNodeSetParams(exec, node, &params->memcpy.copyParams);
    if (params && params->type == cudaGraphNodeTypeMemset)
        return cudaGraphExecMemsetNodeSetParams(exec, node, &params->memset);
    return cudaGraphNodeSetParams(own_node(exec, node), params);
}

cudaError_t cudaGraphNodeGetEnabled(cudaGraphExec_t exec, cudaGraphNode_t node,
                                    unsigned int *enabled)
{
    cudaGraphNode_t own = own_node(exec, node);
    GT_SIM_ENTER(enabled && own && own->type <= cudaGraphNodeTypeMemset);
    *enabled = !own->disabled;
    return cudaSuccess;
}

cudaError_t cudaGraphNodeSetEnabled(cudaGraphExec_t exec, cudaGraphNode_t node,
                                    unsigned int enabled)
{
    cudaGraphNode_t own = own_node(exec, node);
    GT_SIM_ENTER(own && own->type <= cudaGraphNodeTypeMemset);
    own->disabled = !enabled;
    return cudaSuccess;
}
