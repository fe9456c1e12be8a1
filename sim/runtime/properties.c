#include "properties.h"

#include "engine.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RESERVED_SHARED = 1024 };

/* An H100's properties, without the features that the simulator lacks. */
static const cudaDeviceProp model = {
    .name = "gputest simulated GPU",
    .totalConstMem = 64 << 10,
    .memPitch = INT_MAX,
    .sharedMemPerBlock = GT_SIM_DEFAULT_SHARED,
    .reservedSharedMemPerBlock = RESERVED_SHARED,
    .l2CacheSize = 50 << 20,
    .persistingL2CacheMaxSize = 30 << 20,
    .accessPolicyMaxWindowSize = (128 << 20) - 4096,
    .clockRate = 1980000,
    .memoryClockRate = 2619000,
    .memoryBusWidth = 5120,
    .singleToDoublePrecisionPerfRatio = 2,
    .warpSize = 32,
    .maxThreadsPerBlock = GT_SIM_MAX_BLOCK_THREADS,
    .maxThreadsDim = {1024, 1024, 64},
    .maxGridSize = {INT_MAX, 65535, 65535},
    .multiProcessorCount = GT_SIM_PROCESSORS,
    .maxThreadsPerMultiProcessor = GT_SIM_PROCESSOR_THREADS,
    .maxBlocksPerMultiProcessor = GT_SIM_PROCESSOR_BLOCKS,
    .regsPerBlock = 65536,
    .regsPerMultiprocessor = 65536,
    .textureAlignment = 512,
    .texturePitchAlignment = 32,
    .surfaceAlignment = 512,
    .maxTexture1D = 131072,
    .maxTexture1DMipmap = 32768,
    .maxTexture2DMipmap = {32768, 32768},
    .maxTexture1DLinear = 1 << 28,
    .maxTexture1DLayered = {32768, 2048},
    .maxTexture2D = {131072, 65536},
    .maxTexture2DLinear = {131072, 65000, 2097120},
    .maxTexture2DGather = {32768, 32768},
    .maxTexture2DLayered = {32768, 32768, 2048},
    .maxTexture3D = {16384, 16384, 16384},
    .maxTexture3DAlt = {8192, 8192, 32768},
    .maxTextureCubemap = 32768,
    .maxTextureCubemapLayered = {32768, 2046},
    .maxSurface1D = 32768,
    .maxSurface2D = {131072, 65536},
    .maxSurface3D = {16384, 16384, 16384},
    .maxSurface1DLayered = {32768, 2048},
    .maxSurface2DLayered = {32768, 32768, 2048},
    .maxSurfaceCubemap = 32768,
    .maxSurfaceCubemapLayered = {32768, 2046},
    .deviceOverlap = 1,
    .asyncEngineCount = 3,
    .concurrentKernels = 1,
    .streamPrioritiesSupported = 1,
    .cooperativeLaunch = 1,
    .clusterLaunch = 1,
    .computePreemptionSupported = 1,
    .globalL1CacheSupported = 1,
    .localL1CacheSupported = 1,
    .canMapHostMemory = 1,
    .unifiedAddressing = 1,
    .managedMemory = 1,
    .concurrentManagedAccess = 1,
    .hostRegisterSupported = 1,
    .hostRegisterReadOnlySupported = 1,
    .canUseHostPointerForRegisteredMem = 1,
    .memoryPoolsSupported = 1,
};

size_t gt_sim_max_shared(void)
{
    int arch = gt_sim_arch();
    if (arch < 70)
        return GT_SIM_DEFAULT_SHARED;
    if (arch < 80)
        return arch == 75 ? 64 << 10 : 96 << 10;
    if (arch == 80 || arch == 87)
        return 163 << 10;
    return arch < 90 || arch >= 120 ? 99 << 10 : GT_SIM_MAX_SHARED;
}

int gt_sim_occupancy(unsigned threads, size_t shared)
{
    if (!threads || threads > GT_SIM_MAX_BLOCK_THREADS || shared > gt_sim_max_shared())
        return 0;
    size_t by_threads = GT_SIM_PROCESSOR_THREADS / ((threads + 31) / 32 * 32);
    size_t by_shared = (gt_sim_max_shared() + RESERVED_SHARED) / (shared + RESERVED_SHARED);
    size_t blocks = by_threads < by_shared ? by_threads : by_shared;
    return blocks < GT_SIM_PROCESSOR_BLOCKS ? (int)blocks : GT_SIM_PROCESSOR_BLOCKS;
}

cudaDeviceProp gt_sim_properties(int device)
{
    cudaDeviceProp properties = model;
    properties.major = gt_sim_arch() / 10;
    properties.minor = gt_sim_arch() % 10;
    properties.totalGlobalMem = gt_sim_settings_get()->memory;
    properties.sharedMemPerBlockOptin = gt_sim_max_shared();
    properties.sharedMemPerMultiprocessor = gt_sim_max_shared() + RESERVED_SHARED;
    properties.pciBusID = device + 1;
    snprintf(properties.uuid.bytes, sizeof properties.uuid.bytes, "gputest-sim-%c", 'a' + device);
    return properties;
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int device)
{
    GT_SIM_TRY(gt_sim_start_driver());
    GT_SIM_REQUIRE(properties, cudaErrorInvalidValue);
    GT_SIM_REQUIRE(gt_sim_is_device(device), cudaErrorInvalidDevice);
    *properties = gt_sim_properties(device);
    return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr attribute, int device)
{
    cudaDeviceProp properties;
    GT_SIM_TRY(cudaGetDeviceProperties(&properties, device));
    GT_SIM_REQUIRE(value, cudaErrorInvalidValue);
    switch (attribute) {
#define CASE(name, number, member)                                                                 \
    case name:                                                                                     \
        *value = (int)properties.member;                                                           \
        return cudaSuccess;
        GT_SIM_DEVICE_ATTRIBUTES(CASE)
    default:
        GT_SIM_REQUIRE(attribute > 0 && attribute < cudaDevAttrMax, cudaErrorInvalidValue);
        *value = 0;
        return cudaSuccess;
    }
}

cudaError_t cudaDeviceGetPCIBusId(char *text, int size, int device)
{
    cudaDeviceProp properties;
    GT_SIM_TRY(cudaGetDeviceProperties(&properties, device));
    GT_SIM_REQUIRE(text && size > 0, cudaErrorInvalidValue);
    snprintf(text, (size_t)size, "0000:%02X:00.0", (unsigned)properties.pciBusID);
    return cudaSuccess;
}

/* The text is [DOMAIN:]BUS:DEVICE[.FUNCTION]. */
cudaError_t cudaDeviceGetByPCIBusId(int *device, const char *text)
{
    GT_SIM_TRY(gt_sim_start_driver());
    const char *colon = text ? strchr(text, ':') : NULL;
    GT_SIM_REQUIRE(device && colon, cudaErrorInvalidValue);
    long bus = strtol(strchr(colon + 1, ':') ? colon + 1 : text, NULL, 16);
    GT_SIM_REQUIRE(bus > 0 && bus <= GT_SIM_MAX_DEVICES && gt_sim_is_device((int)bus - 1),
                   cudaErrorInvalidDevice);
    *device = (int)bus - 1;
    return cudaSuccess;
}

cudaError_t cudaRuntimeGetVersion(int *version)
{
    GT_SIM_REQUIRE(version, cudaErrorInvalidValue);
    *version = CUDART_VERSION;
    return cudaSuccess;
}

cudaError_t cudaDriverGetVersion(int *version)
{
    return cudaRuntimeGetVersion(version);
}
