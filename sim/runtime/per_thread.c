/* The entry points of code that is compiled with --default-stream per-thread: see
 * gputest/per_thread.h. */
#include "stream_state.h"

#define DEFINE(name, parameters, arguments)                                                        \
    cudaError_t name##_ptsz parameters;                                                            \
    cudaError_t name##_ptsz parameters                                                             \
    {                                                                                              \
        bool before = gt_sim_default_stream_swap(true);                                            \
        cudaError_t error = name arguments;                                                        \
        gt_sim_default_stream_swap(before);                                                        \
        return error;                                                                              \
    }

/* The formatter takes the parameters for products. */
/* clang-format off */
DEFINE(cudaMemPrefetchAsync, (const void *pointer, size_t size, struct cudaMemLocation location,
       unsigned int flags, cudaStream_t stream), (pointer, size, location, flags, stream))
DEFINE(cudaStreamAttachMemAsync, (cudaStream_t stream, void *pointer, size_t size,
       unsigned int flags), (stream, pointer, size, flags))
DEFINE(cudaMallocAsync, (void **pointer, size_t size, cudaStream_t stream), (pointer, size, stream))
DEFINE(cudaMallocFromPoolAsync, (void **pointer, size_t size, cudaMemPool_t pool,
       cudaStream_t stream), (pointer, size, pool, stream))
DEFINE(cudaFreeAsync, (void *pointer, cudaStream_t stream), (pointer, stream))
DEFINE(cudaMemcpy, (void *to, const void *from, size_t size, enum cudaMemcpyKind kind), (to, from,
       size, kind))
DEFINE(cudaMemcpyAsync, (void *to, const void *from, size_t size, enum cudaMemcpyKind kind,
       cudaStream_t stream), (to, from, size, kind, stream))
DEFINE(cudaMemcpyPeer, (void *to, int toDevice, const void *from, int fromDevice, size_t size), (to,
       toDevice, from, fromDevice, size))
DEFINE(cudaMemcpyPeerAsync, (void *to, int toDevice, const void *from, int fromDevice, size_t size,
       cudaStream_t stream), (to, toDevice, from, fromDevice, size, stream))
DEFINE(cudaMemcpy2D, (void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width,
       size_t height, enum cudaMemcpyKind kind), (to, toPitch, from, fromPitch, width, height,
       kind))
DEFINE(cudaMemcpy2DAsync, (void *to, size_t toPitch, const void *from, size_t fromPitch,
       size_t width, size_t height, enum cudaMemcpyKind kind, cudaStream_t stream), (to, toPitch,
       from, fromPitch, width, height, kind, stream))
DEFINE(cudaMemcpy3D, (const struct cudaMemcpy3DParms *copy), (copy))
DEFINE(cudaMemcpy3DAsync, (const struct cudaMemcpy3DParms *copy, cudaStream_t stream), (copy,
       stream))
DEFINE(cudaMemcpy3DPeer, (const struct cudaMemcpy3DPeerParms *copy), (copy))
DEFINE(cudaMemcpy3DPeerAsync, (const struct cudaMemcpy3DPeerParms *copy, cudaStream_t stream),
       (copy, stream))
DEFINE(cudaMemcpyBatchAsync, (void *const *targets, const void *const *sources, const size_t *sizes,
       size_t count, struct cudaMemcpyAttributes *attributes, size_t *firsts,
       size_t attribute_count, cudaStream_t stream), (targets, sources, sizes, count, attributes,
       firsts, attribute_count, stream))
DEFINE(cudaMemcpy3DBatchAsync, (size_t count, struct cudaMemcpy3DBatchOp *copies,
       unsigned long long flags, cudaStream_t stream), (count, copies, flags, stream))
DEFINE(cudaMemset, (void *to, int value, size_t size), (to, value, size))
DEFINE(cudaMemsetAsync, (void *to, int value, size_t size, cudaStream_t stream), (to, value, size,
       stream))
DEFINE(cudaMemset2D, (void *to, size_t pitch, int value, size_t width, size_t height), (to, pitch,
       value, width, height))
DEFINE(cudaMemset2DAsync, (void *to, size_t pitch, int value, size_t width, size_t height,
       cudaStream_t stream), (to, pitch, value, width, height, stream))
DEFINE(cudaMemset3D, (struct cudaPitchedPtr to, int value, struct cudaExtent extent), (to, value,
       extent))
DEFINE(cudaMemset3DAsync, (struct cudaPitchedPtr to, int value, struct cudaExtent extent,
       cudaStream_t stream), (to, value, extent, stream))
DEFINE(cudaMemcpyToSymbol, (const void *symbol, const void *from, size_t size, size_t offset,
       enum cudaMemcpyKind kind), (symbol, from, size, offset, kind))
DEFINE(cudaMemcpyFromSymbol, (void *to, const void *symbol, size_t size, size_t offset,
       enum cudaMemcpyKind kind), (to, symbol, size, offset, kind))
DEFINE(cudaMemcpyToSymbolAsync, (const void *symbol, const void *from, size_t size, size_t offset,
       enum cudaMemcpyKind kind, cudaStream_t stream), (symbol, from, size, offset, kind, stream))
DEFINE(cudaMemcpyFromSymbolAsync, (void *to, const void *symbol, size_t size, size_t offset,
       enum cudaMemcpyKind kind, cudaStream_t stream), (to, symbol, size, offset, kind, stream))
DEFINE(cudaStreamSynchronize, (cudaStream_t stream), (stream))
DEFINE(cudaStreamQuery, (cudaStream_t stream), (stream))
DEFINE(cudaStreamGetFlags, (cudaStream_t stream, unsigned int *flags), (stream, flags))
DEFINE(cudaStreamGetPriority, (cudaStream_t stream, int *priority), (stream, priority))
DEFINE(cudaStreamGetDevice, (cudaStream_t stream, int *device), (stream, device))
DEFINE(cudaStreamGetId, (cudaStream_t stream, unsigned long long *id), (stream, id))
DEFINE(cudaStreamSetAttribute, (cudaStream_t stream, cudaStreamAttrID attribute,
       const cudaStreamAttrValue *value), (stream, attribute, value))
DEFINE(cudaStreamGetAttribute, (cudaStream_t stream, cudaStreamAttrID attribute,
       cudaStreamAttrValue *value), (stream, attribute, value))
DEFINE(cudaStreamCopyAttributes, (cudaStream_t to, cudaStream_t from), (to, from))
DEFINE(cudaStreamAddCallback, (cudaStream_t stream, cudaStreamCallback_t callback, void *data,
       unsigned int flags), (stream, callback, data, flags))
DEFINE(cudaLaunchHostFunc, (cudaStream_t stream, cudaHostFn_t function, void *data), (stream,
       function, data))
DEFINE(cudaEventRecord, (cudaEvent_t event, cudaStream_t stream), (event, stream))
DEFINE(cudaEventRecordWithFlags, (cudaEvent_t event, cudaStream_t stream, unsigned int flags),
       (event, stream, flags))
DEFINE(cudaStreamWaitEvent, (cudaStream_t stream, cudaEvent_t event, unsigned int flags), (stream,
       event, flags))
DEFINE(cudaLaunchKernel, (const void *kernel, dim3 grid, dim3 block, void **arguments,
       size_t shared, cudaStream_t stream), (kernel, grid, block, arguments, shared, stream))
DEFINE(cudaLaunchCooperativeKernel, (const void *kernel, dim3 grid, dim3 block, void **arguments,
       size_t shared, cudaStream_t stream), (kernel, grid, block, arguments, shared, stream))
DEFINE(cudaLaunchKernelExC, (const cudaLaunchConfig_t *config, const void *kernel,
       void **arguments), (config, kernel, arguments))
DEFINE(cudaStreamBeginCapture, (cudaStream_t stream, enum cudaStreamCaptureMode mode), (stream,
       mode))
DEFINE(cudaStreamBeginCaptureToGraph, (cudaStream_t stream, cudaGraph_t graph,
       const cudaGraphNode_t *after, const cudaGraphEdgeData *edges, size_t count,
       enum cudaStreamCaptureMode mode), (stream, graph, after, edges, count, mode))
DEFINE(cudaStreamUpdateCaptureDependencies, (cudaStream_t stream, cudaGraphNode_t *after,
       const cudaGraphEdgeData *edges, size_t count, unsigned int flags), (stream, after, edges,
       count, flags))
DEFINE(cudaStreamEndCapture, (cudaStream_t stream, cudaGraph_t *graph), (stream, graph))
DEFINE(cudaStreamIsCapturing, (cudaStream_t stream, enum cudaStreamCaptureStatus *status), (stream,
       status))
DEFINE(cudaStreamGetCaptureInfo, (cudaStream_t stream, enum cudaStreamCaptureStatus *status,
       unsigned long long *id, cudaGraph_t *graph, const cudaGraphNode_t **after,
       const cudaGraphEdgeData **edges, size_t *count), (stream, status, id, graph, after, edges,
       count))
DEFINE(cudaGraphUpload, (cudaGraphExec_t exec, cudaStream_t stream), (exec, stream))
DEFINE(cudaGraphLaunch, (cudaGraphExec_t exec, cudaStream_t stream), (exec, stream))
DEFINE(cudaMemcpyToArray, (cudaArray_t to, size_t x, size_t y, const void *from, size_t size,
       enum cudaMemcpyKind kind), (to, x, y, from, size, kind))
DEFINE(cudaMemcpyToArrayAsync, (cudaArray_t to, size_t x, size_t y, const void *from, size_t size,
       enum cudaMemcpyKind kind, cudaStream_t stream), (to, x, y, from, size, kind, stream))
DEFINE(cudaMemcpyFromArray, (void *to, cudaArray_const_t from, size_t x, size_t y, size_t size,
       enum cudaMemcpyKind kind), (to, from, x, y, size, kind))
DEFINE(cudaMemcpy2DToArray, (cudaArray_t to, size_t x, size_t y, const void *from, size_t pitch,
       size_t width, size_t height, enum cudaMemcpyKind kind), (to, x, y, from, pitch, width,
       height, kind))
DEFINE(cudaMemcpy2DToArrayAsync, (cudaArray_t to, size_t x, size_t y, const void *from,
       size_t pitch, size_t width, size_t height, enum cudaMemcpyKind kind, cudaStream_t stream),
       (to, x, y, from, pitch, width, height, kind, stream))
DEFINE(cudaMemcpy2DFromArray, (void *to, size_t pitch, cudaArray_const_t from, size_t x, size_t y,
       size_t width, size_t height, enum cudaMemcpyKind kind), (to, pitch, from, x, y, width,
       height, kind))
DEFINE(cudaMemcpy2DFromArrayAsync, (void *to, size_t pitch, cudaArray_const_t from, size_t x,
       size_t y, size_t width, size_t height, enum cudaMemcpyKind kind, cudaStream_t stream), (to,
       pitch, from, x, y, width, height, kind, stream))
DEFINE(cudaMemcpy2DArrayToArray, (cudaArray_t to, size_t toX, size_t toY, cudaArray_const_t from,
       size_t fromX, size_t fromY, size_t width, size_t height, enum cudaMemcpyKind kind), (to, toX,
       toY, from, fromX, fromY, width, height, kind))
/* clang-format on */

void gt_sim_configure_ptsz(dim3 grid, dim3 block, size_t shared, cudaStream_t stream);
void gt_sim_configure_ptsz(dim3 grid, dim3 block, size_t shared, cudaStream_t stream)
{
    gt_sim_configure(grid, block, shared, stream ? stream : cudaStreamPerThread);
}
