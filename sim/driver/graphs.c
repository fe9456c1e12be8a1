/* Graph nodes. Only those of kernels and copies are described in other terms than the runtime's. */
#include "cuda_handlers.h"

#include "copies.h"
#include "functions.h"
#include "modules.h"

typedef struct {
    struct cudaGraphNodeParams parameters;
    void *owned;
} converted_node;

static gt_cu_status convert_kernel(const CUDA_KERNEL_NODE_PARAMS *from, converted_node *to)
{
    CUfunction function = from->func ? from->func : (CUfunction)from->kern;
    void **arguments = from->kernelParams;
    GT_CU_TRY(gt_cu_check_function("func", function));
    CUcontext context = gt_cu_function_context(gt_cu_function_of(function));
    GT_CU_TRY(gt_cu_use_context(context || from->func ? context : from->ctx));
    GT_CU_TRY(gt_cu_arguments(function, &arguments, from->extra, &to->owned));
    to->parameters.kernel =
        (struct cudaKernelNodeParams){function,
                                      {from->gridDimX, from->gridDimY, from->gridDimZ},
                                      {from->blockDimX, from->blockDimY, from->blockDimZ},
                                      from->sharedMemBytes,
                                      .kernelParams = arguments};
    return CUDA_SUCCESS;
}

static gt_cu_status convert(const CUgraphNodeParams *from, converted_node *to)
{
    _Static_assert(sizeof *from == sizeof to->parameters, "the two APIs' nodes are laid out alike");
    memcpy(&to->parameters, from, sizeof *from);
    to->owned = NULL;
    switch (from->type) {
    case CU_GRAPH_NODE_TYPE_KERNEL:
        return convert_kernel(&from->kernel, to);
    case CU_GRAPH_NODE_TYPE_MEMCPY:
        if (from->memcpy.copyCtx)
            GT_CU_TRY(gt_cu_use_context(from->memcpy.copyCtx));
        return gt_cu_convert_copy(&from->memcpy.copyParams, &to->parameters.memcpy.copyParams);
    case CU_GRAPH_NODE_TYPE_EXT_SEMAS_SIGNAL:
    case CU_GRAPH_NODE_TYPE_EXT_SEMAS_WAIT:
    case CU_GRAPH_NODE_TYPE_BATCH_MEM_OP:
        gt_cu_lacks("graph nodes for semaphores and for memory operations");
    default:
        return CUDA_SUCCESS;
    }
}

static gt_cu_status finish(converted_node *node, cudaError_t error)
{
    free(node->owned);
    return (gt_cu_status)error;
}

gt_cu_status gt_cu_graph_add_node(CUgraphNode *node, CUgraph graph, const CUgraphNode *after,
                                  const CUgraphEdgeData *edges, size_t count,
                                  CUgraphNodeParams *parameters)
{
    converted_node converted;
    GT_CU_TRY(convert(parameters, &converted));
    cudaError_t error = cudaGraphAddNode(node, graph, after, (const cudaGraphEdgeData *)edges,
                                         count, &converted.parameters);
    if (parameters->type == CU_GRAPH_NODE_TYPE_MEM_ALLOC)
        parameters->alloc.dptr = (uintptr_t)converted.parameters.alloc.dptr;
    if (parameters->type == CU_GRAPH_NODE_TYPE_CONDITIONAL)
        parameters->conditional.phGraph_out = converted.parameters.conditional.phGraph_out;
    return finish(&converted, error);
}

gt_cu_status gt_cu_graph_node_set_params(CUgraphNode node, CUgraphNodeParams *parameters)
{
    converted_node converted;
    GT_CU_TRY(convert(parameters, &converted));
    return finish(&converted, cudaGraphNodeSetParams(node, &converted.parameters));
}

gt_cu_status gt_cu_graph_exec_node_set_params(CUgraphExec exec, CUgraphNode node,
                                              CUgraphNodeParams *parameters)
{
    converted_node converted;
    GT_CU_TRY(convert(parameters, &converted));
    return finish(&converted, cudaGraphExecNodeSetParams(exec, node, &converted.parameters));
}

gt_cu_status gt_cu_graph_kernel_node_get_params(CUgraphNode node,
                                                CUDA_KERNEL_NODE_PARAMS *parameters)
{
    struct cudaKernelNodeParams p;
    GT_CU_TRY(cudaGraphKernelNodeGetParams(node, &p));
    GT_CU_TRY(gt_cu_adopt_function(p.func));
    *parameters = (CUDA_KERNEL_NODE_PARAMS){
        p.func,       p.gridDim.x,  p.gridDim.y,      p.gridDim.z,    p.blockDim.x,
        p.blockDim.y, p.blockDim.z, p.sharedMemBytes, p.kernelParams, .kern = p.func};
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_graph_memcpy_node_get_params(CUgraphNode node, CUDA_MEMCPY3D *parameters)
{
    struct cudaMemcpy3DParms p;
    GT_CU_TRY(cudaGraphMemcpyNodeGetParams(node, &p));
    CUmemorytype far = p.kind == cudaMemcpyDefault ? CU_MEMORYTYPE_UNIFIED : CU_MEMORYTYPE_DEVICE;
    bool is_from_host = p.kind == cudaMemcpyHostToHost || p.kind == cudaMemcpyHostToDevice;
    bool is_to_host = p.kind == cudaMemcpyHostToHost || p.kind == cudaMemcpyDeviceToHost;
    *parameters = (CUDA_MEMCPY3D){.srcMemoryType = is_from_host ? CU_MEMORYTYPE_HOST : far,
                                  .srcHost = is_from_host ? p.srcPtr.ptr : NULL,
                                  .srcDevice = is_from_host ? 0 : (uintptr_t)p.srcPtr.ptr,
                                  .srcPitch = p.srcPtr.pitch,
                                  .srcHeight = p.srcPtr.ysize,
                                  .dstMemoryType = is_to_host ? CU_MEMORYTYPE_HOST : far,
                                  .dstHost = is_to_host ? p.dstPtr.ptr : NULL,
                                  .dstDevice = is_to_host ? 0 : (uintptr_t)p.dstPtr.ptr,
                                  .dstPitch = p.dstPtr.pitch,
                                  .dstHeight = p.dstPtr.ysize,
                                  .WidthInBytes = p.extent.width,
                                  .Height = p.extent.height,
                                  .Depth = p.extent.depth};
    return CUDA_SUCCESS;
}
