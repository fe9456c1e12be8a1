/* The binary layout that cudaDeviceProp has in CUDA 12, and so in a PyTorch for that version. */
#pragma once

/* clang-format off */
#define GT_SIM_PROPERTIES_IN_12(X) \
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

#define GT_SIM_DECLARE_PROPERTY(member) __typeof__(((GT_SIM_PROPERTIES *)0)->member) member;

#define GT_SIM_MEMBERS_IN_12 GT_SIM_PROPERTIES_IN_12(GT_SIM_DECLARE_PROPERTY) int reserved[63];
