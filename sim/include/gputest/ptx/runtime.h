/* What clang calls for <<<>>>, and the part of the runtime API that kernels may call. */
#pragma once

#include "../../cuda_runtime_api.h"

extern "C" {
unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared = 0,
                                     cudaStream_t stream = 0);

__device__ void *cudaGetParameterBuffer(size_t alignment, size_t size);
__device__ cudaError_t cudaLaunchDevice(void *kernel, void *parameters, dim3 grid, dim3 block,
                                        unsigned shared, cudaStream_t stream);

__device__ cudaError_t cudaGetLastError(void);
__device__ cudaError_t cudaPeekAtLastError(void);
__device__ cudaError_t cudaRuntimeGetVersion(int *version);
__device__ cudaError_t cudaGetDevice(int *device);
__device__ cudaError_t cudaGetDeviceCount(int *count);
__device__ cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr attribute, int device);
__device__ cudaError_t cudaDeviceGetLimit(size_t *value, cudaLimit limit);
__device__ cudaError_t cudaDeviceSynchronize(void);
__device__ cudaError_t cudaMalloc(void **pointer, size_t size);
__device__ cudaError_t cudaFree(void *pointer);
__device__ cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size, cudaMemcpyKind kind,
                                       GT_SIM_STREAM);
__device__ cudaError_t cudaMemcpy2DAsync(void *to, size_t toPitch, const void *from,
                                         size_t fromPitch, size_t width, size_t height,
                                         cudaMemcpyKind kind, GT_SIM_STREAM);
__device__ cudaError_t cudaMemsetAsync(void *to, int value, size_t size, GT_SIM_STREAM);
__device__ cudaError_t cudaMemset2DAsync(void *to, size_t pitch, int value, size_t width,
                                         size_t height, GT_SIM_STREAM);
__device__ cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags);
__device__ cudaError_t cudaStreamDestroy(cudaStream_t stream);
__device__ cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event,
                                           unsigned flags = 0);
__device__ cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags);
__device__ cudaError_t cudaEventRecord(cudaEvent_t event, GT_SIM_STREAM);
__device__ cudaError_t cudaEventDestroy(cudaEvent_t event);
__device__ cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, const void *kernel);
__device__ cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks,
                                                                     const void *kernel,
                                                                     int threads, size_t shared);
__device__ cudaError_t cudaGraphLaunch(cudaGraphExec_t exec, cudaStream_t stream);
__device__ cudaGraphExec_t cudaGetCurrentGraphExec(void);
__device__ void cudaGraphSetConditional(cudaGraphConditionalHandle handle, unsigned value);
}

/* The host's strings are out of a kernel's reach. */
#define GT_SIM_ERROR_NAME(name, code, text)                                                        \
    case code:                                                                                     \
        return #name;
#define GT_SIM_ERROR_TEXT(name, code, text)                                                        \
    case code:                                                                                     \
        return text;
#define GT_SIM_DESCRIBE_ERROR(function, cases)                                                     \
    static inline __device__ const char *function(cudaError_t error)                               \
    {                                                                                              \
        switch (error) {                                                                           \
            GT_SIM_ERRORS(cases)                                                                   \
        }                                                                                          \
        return "unrecognized error code";                                                          \
    }

GT_SIM_DESCRIBE_ERROR(cudaGetErrorName, GT_SIM_ERROR_NAME)
GT_SIM_DESCRIBE_ERROR(cudaGetErrorString, GT_SIM_ERROR_TEXT)
