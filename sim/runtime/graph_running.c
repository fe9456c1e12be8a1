/* The API that instantiates, updates and launches graphs. */
#include "handles.h"
#include "streams.h"

struct CUgraphExec_st {
    cudaGraph_t graph; /* its own clone */
    gt_sim_nodes order;
    unsigned long long flags;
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
    (*exec)->flags = flags;
    return cudaSuccess;
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *exec, cudaGraph_t graph, unsigned long long flags)
{
    return cudaGraphInstantiateWithFlags(exec, graph, flags);
}

cudaError_t cudaGraphInstantiateWithParams(cudaGraphExec_t *exec, cudaGraph_t graph,
                                           cudaGraphInstantiateParams *params)
{
    GT_SIM_ENTER(params);
    cudaError_t error = cudaGraphInstantiateWithFlags(exec, graph, params->flags);
    params->errNode_out = NULL;
    params->result_out = error ? cudaGraphInstantiateError : cudaGraphInstantiateSuccess;
    return error;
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
    empty(exec);
    gt_sim_handle_close(&exec_kind, exec);
    return cudaSuccess;
}

cudaError_t cudaGraphUpload(cudaGraphExec_t exec, cudaStream_t stream)
{
    GT_SIM_ENTER(is_open(exec));
    return gt_sim_stream_check(stream);
}

static void reset_conditions(cudaGraph_t graph)
{
    for (size_t i = 0; i < graph->nodes.count; i++) {
        cudaGraphNode_t node = graph->nodes.items[i];
        if (node->condition && node->condition->resets)
            node->condition->value = node->condition->initial;
        for (unsigned j = 0; j < node->child_count; j++)
            reset_conditions(node->children[j]);
    }
}

static void run_nodes(gt_sim_nodes order);

static void run_conditional(cudaGraphNode_t node)
{
    unsigned chosen = node->selects ? node->condition->value : !node->condition->value;
    if (chosen >= node->child_count)
        return;
    gt_sim_nodes body = {0};
    gt_sim_graph_sort(node->children[chosen], &body);
    do
        run_nodes(body);
    while (node->repeats && node->condition->value && !gt_sim_sticky_error());
    gt_sim_nodes_clear(&body);
}

static void run_nodes(gt_sim_nodes order)
{
    for (size_t i = 0; i < order.count; i++) {
        if (order.items[i]->condition)
            run_conditional(order.items[i]);
        else if (!order.items[i]->disabled)
            gt_sim_work_run(&order.items[i]->work);
    }
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t exec, cudaStream_t stream)
{
    GT_SIM_TRY(cudaGraphUpload(exec, stream));
    GT_SIM_REQUIRE(!gt_sim_stream_is_capturing(stream), cudaErrorStreamCaptureUnsupported);
    reset_conditions(exec->graph);
    run_nodes(exec->order);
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
    made.flags = exec->flags;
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
    return cudaGraphMemcpyNodeSetParams1D(own_node(exec, node), to, from, size, kind);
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
                 compare_shapes(own->children[0], child).result == cudaGraphExecUpdateSuccess);
    gt_sim_graph_close(own->children[0]);
    own->children[0] = gt_sim_graph_clone(child);
    gt_sim_nodes_clear(&exec->order);
    gt_sim_graph_sort(exec->graph, &exec->order);
    return cudaSuccess;
}

cudaError_t cudaGraphExecNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                       struct cudaGraphNodeParams *params)
{
    if (params && params->type == cudaGraphNodeTypeGraph)
        return cudaGraphExecChildGraphNodeSetParams(exec, node, params->graph.graph);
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
