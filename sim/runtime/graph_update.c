#include "graph_update.h"

#include "allocations.h"

/* The device that holds the memory, or cudaCpuDeviceId. */
static int device_of(gt_sim_box box)
{
    gt_sim_allocation found;
    bool on_device = gt_sim_allocations_find(box.start, &found) &&
                     (found.kind == GT_SIM_DEVICE_MEMORY || found.kind == GT_SIM_ARRAY_MEMORY);
    return on_device ? found.device : cudaCpuDeviceId;
}

static bool stays_on_device(gt_sim_box old, gt_sim_box box)
{
    int from = device_of(old), to = device_of(box);
    return from == to || from == cudaCpuDeviceId || to == cudaCpuDeviceId;
}

/* Only a 1D memset may change its size. */
static bool can_resize_fill(struct cudaExtent old, struct cudaExtent extent)
{
    return old.height == extent.height && (old.height == 1 || old.width == extent.width);
}

bool gt_sim_work_can_update(const gt_sim_work *old, const gt_sim_work *work)
{
    if (old->kind != work->kind)
        return true;
    switch (work->kind) {
    case GT_SIM_KERNEL_WORK:
        return old->device == work->device && old->grid.cooperative == work->grid.cooperative;
    case GT_SIM_COPY_WORK:
        return stays_on_device(old->copy.to, work->copy.to) &&
               stays_on_device(old->copy.from, work->copy.from);
    case GT_SIM_FILL_WORK:
        return stays_on_device(old->fill.to, work->fill.to) &&
               can_resize_fill(old->fill.extent, work->fill.extent);
    default:
        return true;
    }
}

static cudaGraphExecUpdateResultInfo outcome(enum cudaGraphExecUpdateResult result,
                                             cudaGraphNode_t node, cudaGraphNode_t dependency)
{
    return (cudaGraphExecUpdateResultInfo){result, node, dependency};
}

static cudaGraphExecUpdateResultInfo check_node(cudaGraphNode_t old, cudaGraphNode_t node)
{
    if (old->after.count != node->after.count)
        return outcome(cudaGraphExecUpdateErrorTopologyChanged, node, NULL);
    for (size_t i = 0; i < node->after.count; i++) {
        if (old->after.items[i]->position != node->after.items[i]->position)
            return outcome(cudaGraphExecUpdateErrorTopologyChanged, node, node->after.items[i]);
    }
    if (old->type != node->type)
        return outcome(cudaGraphExecUpdateErrorNodeTypeChanged, node, NULL);
    if (old->child_count != node->child_count || old->condition_type != node->condition_type ||
        !gt_sim_work_can_update(&old->work, &node->work))
        return outcome(cudaGraphExecUpdateErrorParametersChanged, node, NULL);
    cudaGraphExecUpdateResultInfo info = {0};
    for (unsigned i = 0; !info.result && i < node->child_count; i++)
        info = gt_sim_graph_check_update(old->children[i], node->children[i]);
    return info;
}

cudaGraphExecUpdateResultInfo gt_sim_graph_check_update(cudaGraph_t old, cudaGraph_t graph)
{
    if (old->nodes.count != graph->nodes.count)
        return outcome(cudaGraphExecUpdateErrorTopologyChanged, NULL, NULL);
    cudaGraphExecUpdateResultInfo info = {0};
    for (size_t i = 0; !info.result && i < graph->nodes.count; i++)
        info = check_node(old->nodes.items[i], graph->nodes.items[i]);
    return info;
}
