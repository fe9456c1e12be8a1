/* What is attached to graphs besides their work: kernel nodes' attributes, and user objects. */
#include "clusters.h"
#include "core/report.h"
#include "functions.h"
#include "graph.h"

#include <string.h>

static bool is_kernel_node(cudaGraphNode_t node)
{
    return gt_sim_node_is_open(node) && node->type == cudaGraphNodeTypeKernel;
}

static bool is_node_attribute(cudaKernelNodeAttrID attribute)
{
    return attribute > cudaLaunchAttributeIgnore && (unsigned)attribute < GT_SIM_NODE_ATTRIBUTES &&
           attribute != cudaLaunchAttributeSynchronizationPolicy &&
           attribute != cudaLaunchAttributeProgrammaticEvent &&
           attribute != cudaLaunchAttributeLaunchCompletionEvent;
}

cudaError_t cudaGraphKernelNodeGetAttribute(cudaGraphNode_t node, cudaKernelNodeAttrID attribute,
                                            cudaKernelNodeAttrValue *value)
{
    GT_SIM_ENTER(value && is_kernel_node(node) && is_node_attribute(attribute));
    memset(value, 0, sizeof *value);
    if (node->attributes)
        *value = node->attributes->values[attribute];
    if (node->work.kind != GT_SIM_KERNEL_WORK)
        return cudaSuccess;
    const gt_sim_grid *grid = &node->work.grid;
    if (attribute == cudaLaunchAttributeCooperative)
        value->cooperative = grid->cooperative;
    if (attribute == cudaLaunchAttributeClusterDimension)
        value->clusterDim = (uint3){grid->cluster.x, grid->cluster.y, grid->cluster.z};
    return cudaSuccess;
}

static cudaError_t set_cluster_size(gt_sim_grid *grid, uint3 size)
{
    gt_sim_grid changed = *grid;
    changed.cluster = (dim3){size.x, size.y, size.z};
    GT_SIM_TRY(gt_sim_choose_cluster(&changed, gt_sim_function_find(grid->kernel).stub));
    *grid = changed;
    return cudaSuccess;
}

cudaError_t cudaGraphKernelNodeSetAttribute(cudaGraphNode_t node, cudaKernelNodeAttrID attribute,
                                            const cudaKernelNodeAttrValue *value)
{
    GT_SIM_ENTER(value && is_kernel_node(node) && is_node_attribute(attribute));
    if (attribute == cudaLaunchAttributeClusterDimension && node->work.kind == GT_SIM_KERNEL_WORK)
        GT_SIM_TRY(set_cluster_size(&node->work.grid, value->clusterDim));
    if (!node->attributes)
        node->attributes = gt_sim_alloc(sizeof *node->attributes);
    node->attributes->values[attribute] = *value;
    if (attribute == cudaLaunchAttributeCooperative && node->work.kind == GT_SIM_KERNEL_WORK)
        node->work.grid.cooperative = value->cooperative;
    return cudaSuccess;
}

cudaError_t cudaGraphKernelNodeCopyAttributes(cudaGraphNode_t to, cudaGraphNode_t from)
{
    for (unsigned attribute = 0; attribute < GT_SIM_NODE_ATTRIBUTES; attribute++) {
        cudaKernelNodeAttrValue value;
        if (!is_node_attribute(attribute))
            continue;
        GT_SIM_TRY(cudaGraphKernelNodeGetAttribute(from, attribute, &value));
        GT_SIM_TRY(cudaGraphKernelNodeSetAttribute(to, attribute, &value));
    }
    return cudaSuccess;
}

cudaError_t cudaGraphRetainUserObject(cudaGraph_t graph, cudaUserObject_t object,
                                      unsigned int count, unsigned int flags)
{
    GT_SIM_ENTER_IDLE(gt_sim_graph_is_open(graph) && flags <= cudaGraphUserObjectMove);
    return gt_sim_objects_hold(&graph->objects, object, count, flags);
}

cudaError_t cudaGraphReleaseUserObject(cudaGraph_t graph, cudaUserObject_t object,
                                       unsigned int count)
{
    GT_SIM_ENTER_IDLE(gt_sim_graph_is_open(graph));
    return gt_sim_objects_drop(&graph->objects, object, count);
}
