/* The API that instantiates, updates and launches graphs. */
#include "handles.h"
#include "streams.h"

struct CUgraphExec_st {
    cudaGraph_t graph; /* its own clone */
    gt_sim_nodes order;
};

static gt_sim_handle_kind exec_kind = {.size = sizeof(struct CUgraphExec_st)};

static bool is_open(cudaGraphExec_t exec)
{
    return gt_sim_handle_is_open(&exec_kind, exec);
}

static void empty(cudaGraphExec_t exec)
{
    gt_sim_graph_close(exec->graph);
    gt_sim_nodes_clear(&exec->order);
}

static cudaError_t instantiate(cudaGraph_t graph, struct CUgraphExec_st *made)
{
    *made = (struct CUgraphExec_st){.graph = gt_sim_graph_clone(graph)};
    if (gt_sim_graph_sort(made->graph, &made->order))
        return cudaSuccess;
    empty(made);
    return cudaErrorInvalidValue;
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *exec, cudaGraph_t graph,
                                          unsigned long long flags)
{
    struct CUgraphExec_st made;
    GT_SIM_ENTER(exec && gt_sim_graph_is_open(graph) &&
                 flags < 2ULL * cudaGraphInstantiateFlagUseNodePriority);
    GT_SIM_TRY(instantiate(graph, &made));
    *exec = gt_sim_handle_open(&exec_kind);
    **exec = made;
    return cudaSuccess;
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *exec, cudaGraph_t graph, unsigned long long flags)
{
    return cudaGraphInstantiateWithFlags(exec, graph, flags);
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t exec)
{
    GT_SIM_ENTER(is_open(exec));
    empty(exec);
    gt_sim_handle_close(&exec_kind, exec);
    return cudaSuccess;
}

cudaError_t cudaGraphUpload(cudaGraphExec_t exec, cudaStream_t stream)
{
    GT_SIM_ENTER(is_open(exec));
    return gt_sim_stream_check(stream);
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t exec, cudaStream_t stream)
{
    GT_SIM_TRY(cudaGraphUpload(exec, stream));
    GT_SIM_REQUIRE(!gt_sim_stream_is_capturing(stream), cudaErrorStreamCaptureUnsupported);
    for (size_t i = 0; i < exec->order.count; i++) {
        if (!exec->order.items[i]->disabled)
            gt_sim_work_run(&exec->order.items[i]->work);
    }
    return cudaSuccess;
}

static cudaGraphExecUpdateResultInfo compare_shapes(cudaGraph_t old, cudaGraph_t graph)
{
    if (old->nodes.count != graph->nodes.count)
        return (cudaGraphExecUpdateResultInfo){.result = cudaGraphExecUpdateErrorTopologyChanged};
    for (size_t i = 0; i < graph->nodes.count; i++) {
        cudaGraphNode_t was = old->nodes.items[i], node = graph->nodes.items[i];
        bool same_edges = was->after.count == node->after.count;
        for (size_t j = 0; same_edges && j < node->after.count; j++)
            same_edges = was->after.items[j]->position == node->after.items[j]->position;
        if (!same_edges)
            return (cudaGraphExecUpdateResultInfo){cudaGraphExecUpdateErrorTopologyChanged, node,
                                                   NULL};
        if (was->type != node->type)
            return (cudaGraphExecUpdateResultInfo){cudaGraphExecUpdateErrorNodeTypeChanged, node,
                                                   NULL};
    }
    return (cudaGraphExecUpdateResultInfo){.result = cudaGraphExecUpdateSuccess};
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t exec, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo *info)
{
    struct CUgraphExec_st made;
    GT_SIM_ENTER(is_open(exec) && gt_sim_graph_is_open(graph) && info);
    *info = compare_shapes(exec->graph, graph);
    GT_SIM_REQUIRE(info->result == cudaGraphExecUpdateSuccess, cudaErrorGraphExecUpdateFailure);
    GT_SIM_TRY(instantiate(graph, &made));
    /* Nodes are still named by those of the graph that was first instantiated. */
    for (size_t i = 0; i < made.graph->nodes.count; i++) {
        made.graph->nodes.items[i]->original_id = exec->graph->nodes.items[i]->original_id;
        made.graph->nodes.items[i]->disabled = exec->graph->nodes.items[i]->disabled;
    }
    empty(exec);
    *exec = made;
    return cudaSuccess;
}

/* The exec's own copy of `node`, or NULL. */
static cudaGraphNode_t own_node(cudaGraphExec_t exec, cudaGraphNode_t node)
{
    return is_open(exec) ? gt_sim_graph_find_clone(exec->graph, node) : NULL;
}

cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                             const struct cudaKernelNodeParams *params)
{
    return cudaGraphKernelNodeSetParams(own_node(exec, node), params);
}

cudaError_t cudaGraphExecMemcpyNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                             const struct cudaMemcpy3DParms *params)
{
    return cudaGraphMemcpyNodeSetParams(own_node(exec, node), params);
}

cudaError_t cudaGraphExecMemcpyNodeSetParams1D(cudaGraphExec_t exec, cudaGraphNode_t node, void *to,
                                               const void *from, size_t size,
                                               enum cudaMemcpyKind kind)
{
    struct cudaMemcpy3DParms line = {.srcPtr = {(void *)from, size, size, 1},
                                     .dstPtr = {to, size, size, 1},
                                     .extent = {size, 1, 1},
                                     .kind = kind};
    return cudaGraphExecMemcpyNodeSetParams(exec, node, &line);
}

cudaError_t cudaGraphExecMemsetNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                             const struct cudaMemsetParams *params)
{
    return cudaGraphMemsetNodeSetParams(own_node(exec, node), params);
}

cudaError_t cudaGraphExecHostNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                           const struct cudaHostNodeParams *params)
{
    return cudaGraphHostNodeSetParams(own_node(exec, node), params);
}

cudaError_t cudaGraphNodeSetEnabled(cudaGraphExec_t exec, cudaGraphNode_t node,
                                    unsigned int enabled)
{
    cudaGraphNode_t own = own_node(exec, node);
    GT_SIM_ENTER(own && own->type <= cudaGraphNodeTypeMemset);
    own->disabled = !enabled;
    return cudaSuccess;
}
