/* The API that queries graphs. */
#include "graph.h"

#include "core/report.h"
#include "functions.h"
#include "graph_memory.h"
#include "record/os.h"

#include <stdio.h>

#define ENTER_NODE(node, node_type, result)                                                        \
    GT_SIM_ENTER((result) && gt_sim_node_is_open(node) && (node)->type == (node_type))

/* In these queries `*count` is the capacity of the array on entry, and the number written on
 * return. Without an array it returns the total. */

static void clear_unused(cudaGraphNode_t *nodes, size_t used, size_t capacity)
{
    for (size_t i = used; i < capacity; i++)
        nodes[i] = NULL;
}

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
    if (nodes)
        clear_unused(nodes, listed, *count);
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
    GT_SIM_ENTER(count && !from == !to && (from || !edges) && gt_sim_graph_is_open(graph));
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

static bool follows(cudaGraphNode_t node, cudaGraphNode_t earlier)
{
    for (size_t i = 0; i < node->after.count; i++) {
        if (node->after.items[i] == earlier)
            return true;
    }
    return false;
}

static cudaError_t list_neighbours(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                   cudaGraphEdgeData *edges, size_t *count, bool later)
{
    GT_SIM_ENTER(count && (nodes || !edges) && gt_sim_node_is_open(node));
    gt_sim_nodes candidates = later ? node->graph->nodes : node->after;
    size_t listed = 0;
    for (size_t i = 0; i < candidates.count && (!nodes || listed < *count); i++) {
        if (later && !follows(candidates.items[i], node))
            continue;
        if (nodes)
            nodes[listed] = candidates.items[i];
        if (nodes && edges)
            edges[listed] = (cudaGraphEdgeData){0};
        listed++;
    }
    if (nodes)
        clear_unused(nodes, listed, *count);
    *count = listed;
    return cudaSuccess;
}

cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                         cudaGraphEdgeData *edges, size_t *count)
{
    return list_neighbours(node, nodes, edges, count, false);
}

cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                           cudaGraphEdgeData *edges, size_t *count)
{
    return list_neighbours(node, nodes, edges, count, true);
}

cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t node, struct cudaKernelNodeParams *params)
{
    ENTER_NODE(node, cudaGraphNodeTypeKernel, params);
    /* As on a GPU, a library's kernels are unknown to the program's runtime. */
    GT_SIM_REQUIRE(node->work.kind == GT_SIM_KERNEL_WORK, cudaErrorInvalidDeviceFunction);
    const gt_sim_grid *grid = &node->work.grid;
    const gt_sim_kernel *kernel = grid->kernel;
    gt_sim_function function = gt_sim_function_find(kernel);
    if (!function.kernel)
        gt_sim_unsupported("reading back a kernel node with the source front end", NULL, 0);
    node->arguments = gt_sim_realloc(node->arguments, kernel->parameter_count * sizeof(void *));
    for (size_t i = 0; i < kernel->parameter_count; i++)
        node->arguments[i] = (char *)grid->parameters + kernel->parameters[i].offset;
    *params = (struct cudaKernelNodeParams){(void *)(function.stub ? function.stub : kernel),
                                            grid->blocks, grid->threads, (unsigned)grid->shared,
                                            .kernelParams = node->arguments};
    return cudaSuccess;
}

cudaError_t cudaGraphMemAllocNodeGetParams(cudaGraphNode_t node,
                                           struct cudaMemAllocNodeParams *params)
{
    ENTER_NODE(node, cudaGraphNodeTypeMemAlloc, params);
    *params = gt_sim_graph_memory_describe(node->work.memory.pointer);
    return cudaSuccess;
}

cudaError_t cudaGraphMemFreeNodeGetParams(cudaGraphNode_t node, void *pointer)
{
    ENTER_NODE(node, cudaGraphNodeTypeMemFree, pointer);
    *(void **)pointer = node->work.memory.pointer;
    return cudaSuccess;
}

static struct cudaPitchedPtr pointer_to(gt_sim_box box, struct cudaExtent extent)
{
    return (struct cudaPitchedPtr){box.start, box.pitch, extent.width,
                                   box.slice_pitch ? box.slice_pitch / box.pitch : extent.height};
}

/* It describes the same bytes as the caller did, though perhaps in other terms. */
cudaError_t cudaGraphMemcpyNodeGetParams(cudaGraphNode_t node, struct cudaMemcpy3DParms *params)
{
    ENTER_NODE(node, cudaGraphNodeTypeMemcpy, params);
    const gt_sim_copy *copy = &node->work.copy;
    *params = (struct cudaMemcpy3DParms){.srcPtr = pointer_to(copy->from, copy->extent),
                                         .dstPtr = pointer_to(copy->to, copy->extent),
                                         .extent = copy->extent,
                                         .kind = copy->kind};
    return cudaSuccess;
}

cudaError_t cudaGraphMemsetNodeGetParams(cudaGraphNode_t node, struct cudaMemsetParams *params)
{
    ENTER_NODE(node, cudaGraphNodeTypeMemset, params);
    const gt_sim_fill *fill = &node->work.fill;
    *params = (struct cudaMemsetParams){fill->to.start,
                                        fill->to.pitch,
                                        fill->value,
                                        fill->element_size,
                                        fill->extent.width / fill->element_size,
                                        fill->extent.height};
    return cudaSuccess;
}

cudaError_t cudaGraphHostNodeGetParams(cudaGraphNode_t node, struct cudaHostNodeParams *params)
{
    ENTER_NODE(node, cudaGraphNodeTypeHost, params);
    *params = *(const struct cudaHostNodeParams *)node->work.call.data;
    return cudaSuccess;
}

cudaError_t cudaGraphChildGraphNodeGetGraph(cudaGraphNode_t node, cudaGraph_t *child)
{
    ENTER_NODE(node, cudaGraphNodeTypeGraph, child);
    *child = node->children[0];
    return cudaSuccess;
}

cudaError_t cudaGraphEventRecordNodeGetEvent(cudaGraphNode_t node, cudaEvent_t *event)
{
    ENTER_NODE(node, cudaGraphNodeTypeEventRecord, event);
    *event = *(const cudaEvent_t *)node->work.call.data;
    return cudaSuccess;
}

cudaError_t cudaGraphEventWaitNodeGetEvent(cudaGraphNode_t node, cudaEvent_t *event)
{
    ENTER_NODE(node, cudaGraphNodeTypeWaitEvent, event);
    *event = node->event;
    return cudaSuccess;
}

static const char *label_of(cudaGraphNode_t node)
{
    static const char *const types[] = {"KERNEL",
                                        "MEMCPY",
                                        "MEMSET",
                                        "HOST",
                                        "GRAPH",
                                        "EMPTY",
                                        "EVENT_WAIT",
                                        "EVENT_RECORD",
                                        [cudaGraphNodeTypeMemAlloc] = "MEM_ALLOC",
                                        "MEM_FREE",
                                        [cudaGraphNodeTypeConditional] = "CONDITIONAL"};
    return node->work.kind == GT_SIM_KERNEL_WORK ? node->work.grid.kernel->name : types[node->type];
}

cudaError_t cudaGraphDebugDotPrint(cudaGraph_t graph, const char *path, unsigned int flags)
{
    (void)flags; /* they ask for more detail */
    GT_SIM_ENTER(path && gt_sim_graph_is_open(graph));
    FILE *out = gt_os_fopen(path, "w");
    GT_SIM_REQUIRE(out, cudaErrorOperatingSystem);
    fputs("digraph dot {\n", out);
    for (size_t i = 0; i < graph->nodes.count; i++) {
        cudaGraphNode_t node = graph->nodes.items[i];
        fprintf(out, "%zu [label=\"%s\"];\n", i, label_of(node));
        for (size_t j = 0; j < node->after.count; j++)
            fprintf(out, "%zu -> %zu;\n", node->after.items[j]->position, i);
    }
    fputs("}\n", out);
    GT_SIM_REQUIRE(fclose(out) == 0, cudaErrorOperatingSystem);
    return cudaSuccess;
}
