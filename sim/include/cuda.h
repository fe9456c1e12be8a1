/* The driver API is not simulated. Many programs include this and never use it; one that does
 * call it is stopped there. */
#pragma once
#define __cuda_cuda_h__

#include "gputest/unsupported.h"

#include <stdint.h>
#include <stdlib.h>

#define CUDA_VERSION 13000

typedef enum cudaError_enum {
    CUDA_SUCCESS,
    CUDA_ERROR_INVALID_VALUE,
    CUDA_ERROR_OUT_OF_MEMORY,
    CUDA_ERROR_NOT_INITIALIZED,
    CUDA_ERROR_DEINITIALIZED,
    CUDA_ERROR_NO_DEVICE = 100,
    CUDA_ERROR_INVALID_DEVICE,
    CUDA_ERROR_NOT_FOUND = 500,
    CUDA_ERROR_NOT_READY = 600,
    CUDA_ERROR_NOT_SUPPORTED = 801,
    CUDA_ERROR_UNKNOWN = 999
} CUresult;
typedef int CUdevice, CUdevice_attribute;
typedef unsigned long long CUdeviceptr;
typedef struct CUctx_st *CUcontext;
typedef struct CUmod_st *CUmodule;
typedef struct CUfunc_st *CUfunction;
typedef struct CUstream_st *CUstream;
typedef struct CUevent_st *CUevent;

#define GT_SIM_DRIVER(name) GT_SIM_LACKS(CUresult, "the driver API (" #name ")")
#define cuInit(...) GT_SIM_DRIVER(cuInit)
#define cuDriverGetVersion(...) GT_SIM_DRIVER(cuDriverGetVersion)
#define cuGetErrorName(...) GT_SIM_DRIVER(cuGetErrorName)
#define cuGetErrorString(...) GT_SIM_DRIVER(cuGetErrorString)
#define cuDeviceGet(...) GT_SIM_DRIVER(cuDeviceGet)
#define cuDeviceGetCount(...) GT_SIM_DRIVER(cuDeviceGetCount)
#define cuDeviceGetName(...) GT_SIM_DRIVER(cuDeviceGetName)
#define cuDeviceGetAttribute(...) GT_SIM_DRIVER(cuDeviceGetAttribute)
#define cuDeviceTotalMem(...) GT_SIM_DRIVER(cuDeviceTotalMem)
#define cuDeviceComputeCapability(...) GT_SIM_DRIVER(cuDeviceComputeCapability)
#define cuDevicePrimaryCtxRetain(...) GT_SIM_DRIVER(cuDevicePrimaryCtxRetain)
#define cuDevicePrimaryCtxRelease(...) GT_SIM_DRIVER(cuDevicePrimaryCtxRelease)
#define cuCtxCreate(...) GT_SIM_DRIVER(cuCtxCreate)
#define cuCtxDestroy(...) GT_SIM_DRIVER(cuCtxDestroy)
#define cuCtxGetCurrent(...) GT_SIM_DRIVER(cuCtxGetCurrent)
#define cuCtxSetCurrent(...) GT_SIM_DRIVER(cuCtxSetCurrent)
#define cuCtxPushCurrent(...) GT_SIM_DRIVER(cuCtxPushCurrent)
#define cuCtxPopCurrent(...) GT_SIM_DRIVER(cuCtxPopCurrent)
#define cuCtxGetDevice(...) GT_SIM_DRIVER(cuCtxGetDevice)
#define cuCtxSynchronize(...) GT_SIM_DRIVER(cuCtxSynchronize)
#define cuModuleLoad(...) GT_SIM_DRIVER(cuModuleLoad)
#define cuModuleLoadData(...) GT_SIM_DRIVER(cuModuleLoadData)
#define cuModuleLoadDataEx(...) GT_SIM_DRIVER(cuModuleLoadDataEx)
#define cuModuleGetFunction(...) GT_SIM_DRIVER(cuModuleGetFunction)
#define cuModuleGetGlobal(...) GT_SIM_DRIVER(cuModuleGetGlobal)
#define cuModuleUnload(...) GT_SIM_DRIVER(cuModuleUnload)
#define cuLaunchKernel(...) GT_SIM_DRIVER(cuLaunchKernel)
#define cuMemAlloc(...) GT_SIM_DRIVER(cuMemAlloc)
#define cuMemAllocHost(...) GT_SIM_DRIVER(cuMemAllocHost)
#define cuMemAllocManaged(...) GT_SIM_DRIVER(cuMemAllocManaged)
#define cuMemFree(...) GT_SIM_DRIVER(cuMemFree)
#define cuMemFreeHost(...) GT_SIM_DRIVER(cuMemFreeHost)
#define cuMemGetInfo(...) GT_SIM_DRIVER(cuMemGetInfo)
#define cuMemcpy(...) GT_SIM_DRIVER(cuMemcpy)
#define cuMemcpyHtoD(...) GT_SIM_DRIVER(cuMemcpyHtoD)
#define cuMemcpyDtoH(...) GT_SIM_DRIVER(cuMemcpyDtoH)
#define cuMemcpyDtoD(...) GT_SIM_DRIVER(cuMemcpyDtoD)
#define cuMemcpyHtoDAsync(...) GT_SIM_DRIVER(cuMemcpyHtoDAsync)
#define cuMemcpyDtoHAsync(...) GT_SIM_DRIVER(cuMemcpyDtoHAsync)
#define cuMemsetD8(...) GT_SIM_DRIVER(cuMemsetD8)
#define cuMemsetD32(...) GT_SIM_DRIVER(cuMemsetD32)
#define cuPointerGetAttribute(...) GT_SIM_DRIVER(cuPointerGetAttribute)
#define cuStreamCreate(...) GT_SIM_DRIVER(cuStreamCreate)
#define cuStreamDestroy(...) GT_SIM_DRIVER(cuStreamDestroy)
#define cuStreamSynchronize(...) GT_SIM_DRIVER(cuStreamSynchronize)
#define cuEventCreate(...) GT_SIM_DRIVER(cuEventCreate)
#define cuEventRecord(...) GT_SIM_DRIVER(cuEventRecord)
#define cuEventSynchronize(...) GT_SIM_DRIVER(cuEventSynchronize)
#define cuEventElapsedTime(...) GT_SIM_DRIVER(cuEventElapsedTime)
#define cuEventDestroy(...) GT_SIM_DRIVER(cuEventDestroy)
