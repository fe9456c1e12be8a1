/* The C++ forms of the runtime API, and the forms that toolkits before 13 had. */
#pragma once

#include "../cuda_runtime_api.h"
#include "function.h"

#define GT_SIM_API GT_SIM_INLINE cudaError_t

/* Typed pointers */

template <class T>
GT_SIM_API cudaMalloc(T **pointer, size_t size)
{
    return cudaMalloc((void **)pointer, size);
}
template <class T>
GT_SIM_API cudaMallocManaged(T **pointer, size_t size, unsigned flags = cudaMemAttachGlobal)
{
    return cudaMallocManaged((void **)pointer, size, flags);
}
template <class T>
GT_SIM_API cudaMallocPitch(T **pointer, size_t *pitch, size_t width, size_t height)
{
    return cudaMallocPitch((void **)pointer, pitch, width, height);
}
template <class T>
GT_SIM_API cudaMallocHost(T **pointer, size_t size, unsigned flags = 0)
{
    return cudaHostAlloc((void **)pointer, size, flags);
}
template <class T>
GT_SIM_API cudaHostAlloc(T **pointer, size_t size, unsigned flags)
{
    return cudaHostAlloc((void **)pointer, size, flags);
}
template <class T>
GT_SIM_API cudaHostGetDevicePointer(T **device, void *host, unsigned flags)
{
    return cudaHostGetDevicePointer((void **)device, host, flags);
}
template <class T>
GT_SIM_API cudaMallocAsync(T **pointer, size_t size, cudaStream_t stream)
{
    return cudaMallocAsync((void **)pointer, size, stream);
}
template <class T>
GT_SIM_API cudaMallocAsync(T **pointer, size_t size, cudaMemPool_t pool, cudaStream_t stream)
{
    return cudaMallocFromPoolAsync((void **)pointer, size, pool, stream);
}
template <class T>
GT_SIM_API cudaMallocFromPoolAsync(T **pointer, size_t size, cudaMemPool_t pool,
                                   cudaStream_t stream)
{
    return cudaMallocFromPoolAsync((void **)pointer, size, pool, stream);
}
GT_SIM_API cudaEventCreate(cudaEvent_t *event, unsigned flags)
{
    return cudaEventCreateWithFlags(event, flags);
}

/* Variables by name */

#define GT_SIM_SYMBOL(symbol) ((const void *)__builtin_addressof(symbol))

template <class T>
GT_SIM_API cudaGetSymbolAddress(void **pointer, const T &symbol)
{
    return cudaGetSymbolAddress(pointer, GT_SIM_SYMBOL(symbol));
}
template <class T>
GT_SIM_API cudaGetSymbolSize(size_t *size, const T &symbol)
{
    return cudaGetSymbolSize(size, GT_SIM_SYMBOL(symbol));
}
template <class T>
GT_SIM_API cudaMemcpyToSymbol(const T &symbol, const void *from, size_t size, size_t offset = 0,
                              cudaMemcpyKind kind = cudaMemcpyHostToDevice)
{
    return cudaMemcpyToSymbol(GT_SIM_SYMBOL(symbol), from, size, offset, kind);
}
template <class T>
GT_SIM_API cudaMemcpyFromSymbol(void *to, const T &symbol, size_t size, size_t offset = 0,
                                cudaMemcpyKind kind = cudaMemcpyDeviceToHost)
{
    return cudaMemcpyFromSymbol(to, GT_SIM_SYMBOL(symbol), size, offset, kind);
}
template <class T>
GT_SIM_API cudaMemcpyToSymbolAsync(const T &symbol, const void *from, size_t size,
                                   size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                                   cudaStream_t stream = 0)
{
    return cudaMemcpyToSymbolAsync(GT_SIM_SYMBOL(symbol), from, size, offset, kind, stream);
}
template <class T>
GT_SIM_API cudaMemcpyFromSymbolAsync(void *to, const T &symbol, size_t size, size_t offset = 0,
                                     cudaMemcpyKind kind = cudaMemcpyDeviceToHost,
                                     cudaStream_t stream = 0)
{
    return cudaMemcpyFromSymbolAsync(to, GT_SIM_SYMBOL(symbol), size, offset, kind, stream);
}
template <class T>
GT_SIM_API cudaGraphAddMemcpyNodeToSymbol(GT_SIM_NEW_NODE, const T &symbol, const void *from,
                                          size_t size, size_t offset, cudaMemcpyKind kind)
{
    return cudaGraphAddMemcpyNodeToSymbol(node, graph, after, count, GT_SIM_SYMBOL(symbol), from,
                                          size, offset, kind);
}
template <class T>
GT_SIM_API cudaGraphAddMemcpyNodeFromSymbol(GT_SIM_NEW_NODE, void *to, const T &symbol, size_t size,
                                            size_t offset, cudaMemcpyKind kind)
{
    return cudaGraphAddMemcpyNodeFromSymbol(node, graph, after, count, to, GT_SIM_SYMBOL(symbol),
                                            size, offset, kind);
}
template <class T>
GT_SIM_API cudaGraphMemcpyNodeSetParamsToSymbol(cudaGraphNode_t node, const T &symbol,
                                                const void *from, size_t size, size_t offset,
                                                cudaMemcpyKind kind)
{
    return cudaGraphMemcpyNodeSetParamsToSymbol(node, GT_SIM_SYMBOL(symbol), from, size, offset,
                                                kind);
}
template <class T>
GT_SIM_API cudaGraphMemcpyNodeSetParamsFromSymbol(cudaGraphNode_t node, void *to, const T &symbol,
                                                  size_t size, size_t offset, cudaMemcpyKind kind)
{
    return cudaGraphMemcpyNodeSetParamsFromSymbol(node, to, GT_SIM_SYMBOL(symbol), size, offset,
                                                  kind);
}
template <class T>
GT_SIM_API cudaGraphExecMemcpyNodeSetParamsToSymbol(cudaGraphExec_t exec, cudaGraphNode_t node,
                                                    const T &symbol, const void *from, size_t size,
                                                    size_t offset, cudaMemcpyKind kind)
{
    return cudaGraphExecMemcpyNodeSetParamsToSymbol(exec, node, GT_SIM_SYMBOL(symbol), from, size,
                                                    offset, kind);
}
template <class T>
GT_SIM_API cudaGraphExecMemcpyNodeSetParamsFromSymbol(cudaGraphExec_t exec, cudaGraphNode_t node,
                                                      void *to, const T &symbol, size_t size,
                                                      size_t offset, cudaMemcpyKind kind)
{
    return cudaGraphExecMemcpyNodeSetParamsFromSymbol(exec, node, to, GT_SIM_SYMBOL(symbol), size,
                                                      offset, kind);
}

/* Kernels by name */

template <class T>
GT_SIM_API cudaLaunchKernel(T *kernel, dim3 grid, dim3 block, void **arguments, size_t shared = 0,
                            cudaStream_t stream = 0)
{
    return cudaLaunchKernel(gt_sim::add_function(kernel), grid, block, arguments, shared, stream);
}
template <class T>
GT_SIM_API cudaLaunchCooperativeKernel(T *kernel, dim3 grid, dim3 block, void **arguments,
                                       size_t shared = 0, cudaStream_t stream = 0)
{
    return cudaLaunchCooperativeKernel(gt_sim::add_function(kernel), grid, block, arguments, shared,
                                       stream);
}

template <class... Parameters, class... Arguments>
GT_SIM_API cudaLaunchKernelEx(const cudaLaunchConfig_t *config, void (*kernel)(Parameters...),
                              Arguments &&...arguments)
{
    return [&](Parameters... converted) {
        void *pointers[] = {(void *)__builtin_addressof(converted)..., nullptr};
        return cudaLaunchKernelExC(config, gt_sim::add_function(kernel), pointers);
    }(static_cast<Arguments &&>(arguments)...);
}

template <class T>
GT_SIM_API cudaFuncGetAttributes(cudaFuncAttributes *attributes, T *kernel)
{
    return cudaFuncGetAttributes(attributes, (const void *)kernel);
}
template <class T>
GT_SIM_API cudaFuncSetAttribute(T *kernel, cudaFuncAttribute attribute, int value)
{
    return cudaFuncSetAttribute((const void *)kernel, attribute, value);
}
template <class T>
GT_SIM_API cudaFuncSetCacheConfig(T *kernel, cudaFuncCache config)
{
    return cudaFuncSetCacheConfig((const void *)kernel, config);
}
template <class T>
GT_SIM_API cudaFuncSetSharedMemConfig(T *kernel, cudaSharedMemConfig config)
{
    return cudaFuncSetSharedMemConfig((const void *)kernel, config);
}
template <class T>
GT_SIM_API cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, T kernel, int threads,
                                                         size_t shared)
{
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void *)kernel, threads,
                                                         shared);
}
template <class T>
GT_SIM_API cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, T kernel,
                                                                  int threads, size_t shared,
                                                                  unsigned flags)
{
    return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, (const void *)kernel,
                                                                  threads, shared, flags);
}
template <class T>
GT_SIM_API cudaOccupancyAvailableDynamicSMemPerBlock(size_t *shared, T *kernel, int blocks,
                                                     int threads)
{
    return cudaOccupancyAvailableDynamicSMemPerBlock(shared, (const void *)kernel, blocks, threads);
}
template <class T>
GT_SIM_API cudaOccupancyMaxActiveClusters(int *clusters, T *kernel,
                                          const cudaLaunchConfig_t *config)
{
    return cudaOccupancyMaxActiveClusters(clusters, (const void *)kernel, config);
}
template <class T>
GT_SIM_API cudaOccupancyMaxPotentialClusterSize(int *size, T *kernel,
                                                const cudaLaunchConfig_t *config)
{
    return cudaOccupancyMaxPotentialClusterSize(size, (const void *)kernel, config);
}

/* Picks the largest block size among those that keep the most threads on a multiprocessor. */
template <class T, class SharedFor>
GT_SIM_API cudaOccupancyMaxPotentialBlockSizeVariableSMem(int *grid, int *block, T kernel,
                                                          SharedFor shared_for, int limit = 0)
{
    cudaFuncAttributes attributes;
    int device = 0, processors = 0;
    if (cudaError_t error = cudaFuncGetAttributes(&attributes, (const void *)kernel))
        return error;
    cudaGetDevice(&device);
    cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, device);
    if (limit <= 0 || limit > attributes.maxThreadsPerBlock)
        limit = attributes.maxThreadsPerBlock;
    *grid = *block = 0;
    for (int threads = limit; threads > 0; threads = (threads - 1) / 32 * 32) {
        int blocks = 0;
        cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads,
                                                      shared_for(threads));
        if (blocks * processors * threads > *grid * *block) {
            *grid = blocks * processors;
            *block = threads;
        }
    }
    return cudaSuccess;
}

template <class T>
GT_SIM_API cudaOccupancyMaxPotentialBlockSize(int *grid, int *block, T kernel, size_t shared = 0,
                                              int limit = 0)
{
    return cudaOccupancyMaxPotentialBlockSizeVariableSMem(
        grid, block, kernel, [=](int) { return shared; }, limit);
}

template <class T>
GT_SIM_API cudaOccupancyMaxPotentialBlockSizeWithFlags(int *grid, int *block, T kernel,
                                                       size_t shared = 0, int limit = 0,
                                                       unsigned = 0)
{
    return cudaOccupancyMaxPotentialBlockSize(grid, block, kernel, shared, limit);
}

template <class T, class SharedFor>
GT_SIM_API cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(int *grid, int *block, T kernel,
                                                                   SharedFor shared_for,
                                                                   int limit = 0, unsigned = 0)
{
    return cudaOccupancyMaxPotentialBlockSizeVariableSMem(grid, block, kernel, shared_for, limit);
}

/* Before CUDA 13 */

namespace gt_sim
{
GT_SIM_INLINE cudaMemLocation location_of(int device)
{
    return {device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice,
            device};
}
} // namespace gt_sim

GT_SIM_API cudaMemPrefetchAsync(const void *pointer, size_t size, int device,
                                cudaStream_t stream = 0)
{
    return cudaMemPrefetchAsync(pointer, size, gt_sim::location_of(device), 0, stream);
}
GT_SIM_API cudaMemAdvise(const void *pointer, size_t size, cudaMemoryAdvise advice, int device)
{
    return cudaMemAdvise(pointer, size, advice, gt_sim::location_of(device));
}
template <class T>
GT_SIM_API cudaUserObjectCreate(cudaUserObject_t *object, T *owned, unsigned int count,
                                unsigned int flags)
{
    return cudaUserObjectCreate(
        object, owned, [](void *data) { delete static_cast<T *>(data); }, count, flags);
}
template <class T, class U>
GT_SIM_API cudaMemcpyBatchAsync(T *const *targets, U *const *sources, const size_t *sizes,
                                size_t count, cudaMemcpyAttributes *attributes, size_t *firsts,
                                size_t attribute_count, cudaStream_t stream)
{
    return cudaMemcpyBatchAsync((void *const *)targets, (const void *const *)sources, sizes, count,
                                attributes, firsts, attribute_count, stream);
}
template <class T, class U>
GT_SIM_API cudaMemcpyBatchAsync(T *const *targets, U *const *sources, const size_t *sizes,
                                size_t count, cudaMemcpyAttributes attributes, cudaStream_t stream)
{
    size_t first = 0;
    return cudaMemcpyBatchAsync(targets, sources, sizes, count, &attributes, &first, 1, stream);
}
template <class T>
GT_SIM_API cudaGetKernel(cudaKernel_t *kernel, T *function)
{
    return cudaGetKernel(kernel, (const void *)function);
}
template <class T>
GT_SIM_API cudaFuncGetName(const char **name, T *function)
{
    return cudaFuncGetName(name, (const void *)function);
}
GT_SIM_API cudaGraphInstantiate(cudaGraphExec_t *exec, cudaGraph_t graph, cudaGraphNode_t *, char *,
                                size_t)
{
    return cudaGraphInstantiate(exec, graph, 0);
}
GT_SIM_API cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                    const cudaGraphNode_t *to, size_t count)
{
    return cudaGraphAddDependencies(graph, from, to, nullptr, count);
}
GT_SIM_API cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                       const cudaGraphNode_t *to, size_t count)
{
    return cudaGraphRemoveDependencies(graph, from, to, nullptr, count);
}
GT_SIM_API cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to,
                             size_t *count)
{
    return cudaGraphGetEdges(graph, from, to, nullptr, count);
}
GT_SIM_API cudaGraphAddNode(GT_SIM_NEW_NODE, cudaGraphNodeParams *params)
{
    return cudaGraphAddNode(node, graph, after, nullptr, count, params);
}
GT_SIM_API cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t *nodes, size_t *count)
{
    return cudaGraphNodeGetDependencies(node, nodes, nullptr, count);
}
GT_SIM_API cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                          size_t *count)
{
    return cudaGraphNodeGetDependentNodes(node, nodes, nullptr, count);
}
GT_SIM_API cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus *status,
                                    unsigned long long *id, cudaGraph_t *graph,
                                    const cudaGraphNode_t **after, size_t *count)
{
    return cudaStreamGetCaptureInfo(stream, status, id, graph, after, nullptr, count);
}
GT_SIM_API cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t *after,
                                               size_t count, unsigned flags = 0)
{
    return cudaStreamUpdateCaptureDependencies(stream, after, nullptr, count, flags);
}

GT_SIM_API cudaGraphExecUpdate(cudaGraphExec_t exec, cudaGraph_t graph, cudaGraphNode_t *node,
                               cudaGraphExecUpdateResult *result)
{
    cudaGraphExecUpdateResultInfo info = {};
    cudaError_t error = cudaGraphExecUpdate(exec, graph, &info);
    if (node)
        *node = info.errorNode;
    if (result)
        *result = info.result;
    return error;
}
