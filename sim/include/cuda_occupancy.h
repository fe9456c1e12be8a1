/* The occupancy calculator: how many blocks a multiprocessor holds, from the limits of a GPU and
 * the needs of a kernel. Like the simulator, it takes all shared memory to be available whatever
 * the preference for a cache, and lets no barrier limit the blocks. It needs no runtime. */
#pragma once

#include <limits.h>
#include <stddef.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): these are the calculator's own names */

typedef enum {
    CUDA_OCC_SUCCESS,
    CUDA_OCC_ERROR_INVALID_INPUT,
    CUDA_OCC_ERROR_UNKNOWN_DEVICE
} cudaOccError;
typedef enum {
    PARTITIONED_GC_OFF,
    PARTITIONED_GC_ON,
    PARTITIONED_GC_ON_STRICT
} cudaOccPartitionedGCConfig;
typedef enum { FUNC_SHMEM_LIMIT_DEFAULT, FUNC_SHMEM_LIMIT_OPTIN } cudaOccFuncShmemConfig;
typedef enum {
    CACHE_PREFER_NONE,
    CACHE_PREFER_SHARED,
    CACHE_PREFER_L1,
    CACHE_PREFER_EQUAL
} cudaOccCacheConfig;
typedef enum {
    SHAREDMEM_CARVEOUT_DEFAULT = -1,
    SHAREDMEM_CARVEOUT_MAX_L1 = 0,
    SHAREDMEM_CARVEOUT_HALF = 50,
    SHAREDMEM_CARVEOUT_MAX_SHARED = 100
} cudaOccCarveoutConfig;
typedef enum {
    OCC_LIMIT_WARPS = 1,
    OCC_LIMIT_REGISTERS = 2,
    OCC_LIMIT_SHARED_MEMORY = 4,
    OCC_LIMIT_BLOCKS = 8,
    OCC_LIMIT_BARRIERS = 16,
    OCC_LIMIT_VIRTUAL_RESOURCES = 32
} cudaOccLimitingFactor;

#ifdef __cplusplus
#define GT_OCC_OR(value) = value
#else
#define GT_OCC_OR(value)
#endif

typedef struct cudaOccDeviceProp {
    int computeMajor GT_OCC_OR(0), computeMinor GT_OCC_OR(0);
    int maxThreadsPerBlock GT_OCC_OR(0), maxThreadsPerMultiprocessor GT_OCC_OR(0);
    int regsPerBlock GT_OCC_OR(0), regsPerMultiprocessor GT_OCC_OR(0), warpSize GT_OCC_OR(0);
    size_t sharedMemPerBlock GT_OCC_OR(0), sharedMemPerMultiprocessor GT_OCC_OR(0);
    int numSms GT_OCC_OR(0);
    size_t sharedMemPerBlockOptin GT_OCC_OR(0), reservedSharedMemPerBlock GT_OCC_OR(0);
#ifdef __cplusplus
    cudaOccDeviceProp() = default;
    /* From a cudaDeviceProp. */
    template <class T>
    cudaOccDeviceProp(const T &from)
        : computeMajor(from.major), computeMinor(from.minor),
          maxThreadsPerBlock(from.maxThreadsPerBlock),
          maxThreadsPerMultiprocessor(from.maxThreadsPerMultiProcessor),
          regsPerBlock(from.regsPerBlock), regsPerMultiprocessor(from.regsPerMultiprocessor),
          warpSize(from.warpSize), sharedMemPerBlock(from.sharedMemPerBlock),
          sharedMemPerMultiprocessor(from.sharedMemPerMultiprocessor),
          numSms(from.multiProcessorCount), sharedMemPerBlockOptin(from.sharedMemPerBlockOptin),
          reservedSharedMemPerBlock(from.reservedSharedMemPerBlock)
    {
    }
#endif
} cudaOccDeviceProp;

typedef struct cudaOccFuncAttributes {
    int maxThreadsPerBlock GT_OCC_OR(0), numRegs GT_OCC_OR(0);
    size_t sharedSizeBytes GT_OCC_OR(0);
    cudaOccPartitionedGCConfig partitionedGCConfig GT_OCC_OR(PARTITIONED_GC_OFF);
    cudaOccFuncShmemConfig shmemLimitConfig GT_OCC_OR(FUNC_SHMEM_LIMIT_DEFAULT);
    size_t maxDynamicSharedSizeBytes GT_OCC_OR(0);
    int numBlockBarriers GT_OCC_OR(0), virtualResourceCount GT_OCC_OR(0);
#ifdef __cplusplus
    cudaOccFuncAttributes() = default;
    /* From a cudaFuncAttributes. */
    template <class T>
    cudaOccFuncAttributes(const T &from)
        : maxThreadsPerBlock(from.maxThreadsPerBlock), numRegs(from.numRegs),
          sharedSizeBytes(from.sharedSizeBytes), shmemLimitConfig(FUNC_SHMEM_LIMIT_OPTIN),
          maxDynamicSharedSizeBytes((size_t)from.maxDynamicSharedSizeBytes), numBlockBarriers(1)
    {
    }
#endif
} cudaOccFuncAttributes;

typedef struct cudaOccDeviceState {
    cudaOccCacheConfig cacheConfig GT_OCC_OR(CACHE_PREFER_NONE);
    int carveoutConfig GT_OCC_OR(SHAREDMEM_CARVEOUT_DEFAULT);
} cudaOccDeviceState;

typedef struct cudaOccResult {
    int activeBlocksPerMultiprocessor;
    unsigned limitingFactors;
    int blockLimitRegs, blockLimitSharedMem, blockLimitWarps, blockLimitBlocks, blockLimitBarriers,
        blockLimitVirtual;
    int allocatedRegistersPerBlock;
    size_t allocatedSharedMemPerBlock;
    cudaOccPartitionedGCConfig partitionedGCConfig;
} cudaOccResult;

static inline int __occMin(int a, int b)
{
    return a < b ? a : b;
}

static inline int __occDivideRoundUp(int amount, int unit)
{
    return (amount + unit - 1) / unit;
}

static inline int __occRoundUp(int amount, int unit)
{
    return __occDivideRoundUp(amount, unit) * unit;
}

static inline cudaOccError gt_occ_answer(int *answer, const cudaOccDeviceProp *gpu, int value)
{
    if (gpu->computeMajor < 3 || gpu->computeMajor > 12)
        return CUDA_OCC_ERROR_UNKNOWN_DEVICE;
    *answer = value;
    return CUDA_OCC_SUCCESS;
}

static inline cudaOccError cudaOccSMemAllocationGranularity(int *bytes,
                                                            const cudaOccDeviceProp *gpu)
{
    return gt_occ_answer(bytes, gpu, gpu->computeMajor < 8 ? 256 : 128);
}

static inline cudaOccError cudaOccMaxBlocksPerMultiprocessor(int *blocks,
                                                             const cudaOccDeviceProp *gpu)
{
    int arch = gpu->computeMajor * 10 + gpu->computeMinor;
    if (arch < 50 || arch == 75 || (arch > 80 && arch < 89))
        return gt_occ_answer(blocks, gpu, 16);
    return gt_occ_answer(blocks, gpu, arch == 89 || arch >= 110 ? 24 : 32);
}

/* A warp's registers come in units of 256, from one of the multiprocessor's partitions. */
static inline void gt_occ_limit_by_registers(cudaOccResult *result, const cudaOccDeviceProp *gpu,
                                             int per_thread, int warps)
{
    int partitions = gpu->computeMajor == 6 && gpu->computeMinor == 0 ? 2 : 4;
    int per_warp = __occRoundUp(per_thread * gpu->warpSize, 256);
    result->allocatedRegistersPerBlock = per_warp * warps;
    if (!per_warp)
        result->blockLimitRegs = INT_MAX;
    else if (per_thread > 256 || per_warp * __occRoundUp(warps, partitions) > gpu->regsPerBlock)
        result->blockLimitRegs = 0;
    else
        result->blockLimitRegs =
            gpu->regsPerMultiprocessor / partitions / per_warp * partitions / warps;
}

static inline void gt_occ_limit_by_shared(cudaOccResult *result, const cudaOccDeviceProp *gpu,
                                          const cudaOccFuncAttributes *kernel, size_t dynamic)
{
    int granularity = 1;
    cudaOccSMemAllocationGranularity(&granularity, gpu);
    size_t unit = (size_t)granularity, own = kernel->sharedSizeBytes + dynamic;
    size_t taken = (own + gpu->reservedSharedMemPerBlock + unit - 1) / unit * unit;
    int opts_in = kernel->shmemLimitConfig == FUNC_SHMEM_LIMIT_OPTIN;
    size_t most =
        opts_in && gpu->computeMajor >= 7 ? gpu->sharedMemPerBlockOptin : gpu->sharedMemPerBlock;
    result->allocatedSharedMemPerBlock = taken;
    if (own > most || (opts_in && dynamic > kernel->maxDynamicSharedSizeBytes))
        result->blockLimitSharedMem = 0;
    else
        result->blockLimitSharedMem =
            taken ? (int)(gpu->sharedMemPerMultiprocessor / taken) : INT_MAX;
}

static inline cudaOccError cudaOccMaxActiveBlocksPerMultiprocessor(
    cudaOccResult *result, const cudaOccDeviceProp *gpu, const cudaOccFuncAttributes *kernel,
    const cudaOccDeviceState *state, int threads, size_t dynamic_shared)
{
    if (!result || !gpu || !kernel || !state || threads <= 0 || gpu->warpSize <= 0 ||
        kernel->maxThreadsPerBlock <= 0 || kernel->numRegs < 0)
        return CUDA_OCC_ERROR_INVALID_INPUT;
    if (cudaOccMaxBlocksPerMultiprocessor(&result->blockLimitBlocks, gpu))
        return CUDA_OCC_ERROR_UNKNOWN_DEVICE;
    int warps = __occDivideRoundUp(threads, gpu->warpSize);
    result->blockLimitWarps = threads > gpu->maxThreadsPerBlock
                                  ? 0
                                  : gpu->maxThreadsPerMultiprocessor / gpu->warpSize / warps;
    gt_occ_limit_by_registers(result, gpu, kernel->numRegs, warps);
    gt_occ_limit_by_shared(result, gpu, kernel, dynamic_shared);
    result->blockLimitBarriers = result->blockLimitVirtual = INT_MAX;
    result->partitionedGCConfig = PARTITIONED_GC_OFF;

    /* In the order of cudaOccLimitingFactor. */
    const int limits[] = {result->blockLimitWarps, result->blockLimitRegs,
                          result->blockLimitSharedMem, result->blockLimitBlocks};
    int least = __occMin(__occMin(limits[0], limits[1]), __occMin(limits[2], limits[3]));
    result->activeBlocksPerMultiprocessor = least;
    result->limitingFactors = 0;
    for (unsigned i = 0; i < sizeof limits / sizeof *limits; i++)
        result->limitingFactors |= (unsigned)(limits[i] == least) << i;
    return CUDA_OCC_SUCCESS;
}

static inline cudaOccError cudaOccAvailableDynamicSMemPerBlock(size_t *bytes,
                                                               const cudaOccDeviceProp *gpu,
                                                               const cudaOccFuncAttributes *kernel,
                                                               const cudaOccDeviceState *state,
                                                               int blocks, int threads)
{
    cudaOccResult result;
    cudaOccError error =
        cudaOccMaxActiveBlocksPerMultiprocessor(&result, gpu, kernel, state, threads, 0);
    if (error)
        return error;
    if (!bytes || blocks <= 0 || result.activeBlocksPerMultiprocessor < blocks)
        return CUDA_OCC_ERROR_INVALID_INPUT;
    size_t fits = 0, too_much = kernel->maxDynamicSharedSizeBytes + 1;
    while (fits + 1 < too_much) {
        size_t middle = (fits + too_much) / 2;
        gt_occ_limit_by_shared(&result, gpu, kernel, middle);
        *(result.blockLimitSharedMem >= blocks ? &fits : &too_much) = middle;
    }
    *bytes = fits;
    return CUDA_OCC_SUCCESS;
}

/* The largest size of block with which a multiprocessor holds the most threads. A block has the
 * dynamic shared memory that `shared_for` gives for it, or else `dynamic_shared`. */
static inline cudaOccError gt_occ_best_block(int *grid, int *block, const cudaOccDeviceProp *gpu,
                                             const cudaOccFuncAttributes *kernel,
                                             const cudaOccDeviceState *state,
                                             size_t (*shared_for)(void *context, int threads),
                                             void *context, size_t dynamic_shared)
{
    cudaOccResult result;
    cudaOccError error = cudaOccMaxActiveBlocksPerMultiprocessor(&result, gpu, kernel, state, 1, 0);
    if (error || !grid || !block)
        return error ? error : CUDA_OCC_ERROR_INVALID_INPUT;
    int most = __occMin(gpu->maxThreadsPerBlock, kernel->maxThreadsPerBlock), best = 0;
    *grid = *block = 0;
    for (int warps = __occDivideRoundUp(most, gpu->warpSize); warps > 0; warps--) {
        int threads = __occMin(most, warps * gpu->warpSize);
        cudaOccMaxActiveBlocksPerMultiprocessor(&result, gpu, kernel, state, threads,
                                                shared_for ? shared_for(context, threads)
                                                           : dynamic_shared);
        if (threads * result.activeBlocksPerMultiprocessor <= best)
            continue;
        best = threads * result.activeBlocksPerMultiprocessor;
        *grid = result.activeBlocksPerMultiprocessor * gpu->numSms;
        *block = threads;
    }
    return CUDA_OCC_SUCCESS;
}

static inline size_t gt_occ_call_function(void *function, int threads)
{
    return (*(size_t(**)(int))function)(threads);
}

static inline cudaOccError cudaOccMaxPotentialOccupancyBlockSize(
    int *grid, int *block, const cudaOccDeviceProp *gpu, const cudaOccFuncAttributes *kernel,
    const cudaOccDeviceState *state, size_t (*shared_for)(int), size_t dynamic_shared)
{
    return gt_occ_best_block(grid, block, gpu, kernel, state,
                             shared_for ? gt_occ_call_function : NULL, (void *)&shared_for,
                             dynamic_shared);
}

#ifdef __cplusplus
static inline cudaOccError
cudaOccMaxPotentialOccupancyBlockSize(int *grid, int *block, const cudaOccDeviceProp *gpu,
                                      const cudaOccFuncAttributes *kernel,
                                      const cudaOccDeviceState *state, size_t dynamic_shared = 0)
{
    return gt_occ_best_block(grid, block, gpu, kernel, state, nullptr, nullptr, dynamic_shared);
}

template <class F>
static cudaOccError cudaOccMaxPotentialOccupancyBlockSizeVariableSMem(
    int *grid, int *block, const cudaOccDeviceProp *gpu, const cudaOccFuncAttributes *kernel,
    const cudaOccDeviceState *state, F shared_for)
{
    auto call = [](void *function, int threads) -> size_t {
        return (*static_cast<F *>(function))(threads);
    };
    return gt_occ_best_block(grid, block, gpu, kernel, state, call, &shared_for, 0);
}
#endif

/* NOLINTEND(bugprone-reserved-identifier) */
