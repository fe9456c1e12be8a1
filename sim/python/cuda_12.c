/* The calls that a PyTorch for CUDA 12 makes under names that CUDA 13 no longer has. */
#include "cuda_runtime_api.h"

#include <string.h>

/* The members of cudaDeviceProp, in the order that they have in CUDA 12. */
/* clang-format off */
#define MEMBERS(X) \
    X(name) X(uuid) X(luid) X(luidDeviceNodeMask) X(totalGlobalMem) X(sharedMemPerBlock) \
    X(regsPerBlock) X(warpSize) X(memPitch) X(maxThreadsPerBlock) X(maxThreadsDim) X(maxGridSize) \
    X(clockRate) X(totalConstMem) X(major) X(minor) X(textureAlignment) X(texturePitchAlignment) \
    X(deviceOverlap) X(multiProcessorCount) X(kernelExecTimeoutEnabled) X(integrated) \
    X(canMapHostMemory) X(computeMode) X(maxTexture1D) X(maxTexture1DMipmap) X(maxTexture1DLinear) \
    X(maxTexture2D) X(maxTexture2DMipmap) X(maxTexture2DLinear) X(maxTexture2DGather) \
    X(maxTexture3D) X(maxTexture3DAlt) X(maxTextureCubemap) X(maxTexture1DLayered) \
    X(maxTexture2DLayered) X(maxTextureCubemapLayered) X(maxSurface1D) X(maxSurface2D) \
    X(maxSurface3D) X(maxSurface1DLayered) X(maxSurface2DLayered) X(maxSurfaceCubemap) \
    X(maxSurfaceCubemapLayered) X(surfaceAlignment) X(concurrentKernels) X(ECCEnabled) X(pciBusID) \
    X(pciDeviceID) X(pciDomainID) X(tccDriver) X(asyncEngineCount) X(unifiedAddressing) \
    X(memoryClockRate) X(memoryBusWidth) X(l2CacheSize) X(persistingL2CacheMaxSize) \
    X(maxThreadsPerMultiProcessor) X(streamPrioritiesSupported) X(globalL1CacheSupported) \
    X(localL1CacheSupported) X(sharedMemPerMultiprocessor) X(regsPerMultiprocessor) \
    X(managedMemory) X(isMultiGpuBoard) X(multiGpuBoardGroupID) X(hostNativeAtomicSupported) \
    X(singleToDoublePrecisionPerfRatio) X(pageableMemoryAccess) X(concurrentManagedAccess) \
    X(computePreemptionSupported) X(canUseHostPointerForRegisteredMem) X(cooperativeLaunch) \
    X(cooperativeMultiDeviceLaunch) X(sharedMemPerBlockOptin) \
    X(pageableMemoryAccessUsesHostPageTables) X(directManagedMemAccessFromHost) \
    X(maxBlocksPerMultiProcessor) X(accessPolicyMaxWindowSize) X(reservedSharedMemPerBlock) \
    X(hostRegisterSupported) X(sparseCudaArraySupported) X(hostRegisterReadOnlySupported) \
    X(timelineSemaphoreInteropSupported) X(memoryPoolsSupported) X(gpuDirectRDMASupported) \
    X(gpuDirectRDMAFlushWritesOptions) X(gpuDirectRDMAWritesOrdering) \
    X(memoryPoolSupportedHandleTypes) X(deferredMappingCudaArraySupported) X(ipcEventSupported) \
    X(clusterLaunch) X(unifiedFunctionPointers)
/* clang-format on */

#define DECLARE(member) __typeof__((cudaDeviceProp){0}.member) member;
#define COPY(member) memcpy(&old->member, &properties.member, sizeof old->member);

typedef struct {
    MEMBERS(DECLARE)
    int reserved[63];
} properties_in_12;

_Static_assert(sizeof(properties_in_12) == 1032, "the size of cudaDeviceProp in CUDA 12");

cudaError_t cudaGetDeviceProperties_v2(properties_in_12 *old, int device);
cudaError_t cudaStreamGetCaptureInfo_v2(cudaStream_t stream, enum cudaStreamCaptureStatus *status,
                                        unsigned long long *id, cudaGraph_t *graph,
                                        const cudaGraphNode_t **after, size_t *count);

cudaError_t cudaGetDeviceProperties_v2(properties_in_12 *old, int device)
{
    cudaDeviceProp properties;
    cudaError_t error = cudaGetDeviceProperties(old ? &properties : NULL, device);
    if (error || !old)
        return error;
    memset(old, 0, sizeof *old);
    MEMBERS(COPY)
    return cudaSuccess;
}

cudaError_t cudaStreamGetCaptureInfo_v2(cudaStream_t stream, enum cudaStreamCaptureStatus *status,
                                        unsigned long long *id, cudaGraph_t *graph,
                                        const cudaGraphNode_t **after, size_t *count)
{
    return cudaStreamGetCaptureInfo(stream, status, id, graph, after, NULL, count);
}
