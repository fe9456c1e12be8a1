#include "functions.h"

#include "core/report.h"
#include "engine.h"
#include "properties.h"

#include <search.h>

static void *functions;
static _Atomic bool any_shared_limit_lowered;

static int compare(const void *left, const void *right)
{
    uintptr_t a = (uintptr_t)((const gt_sim_function *)left)->address;
    uintptr_t b = (uintptr_t)((const gt_sim_function *)right)->address;
    return (a > b) - (a < b);
}

/* Adds it if need be. The caller holds the lock. */
static gt_sim_function *entry_of(const void *address)
{
    gt_sim_function fresh = {.address = address, .carveout = cudaSharedmemCarveoutDefault};
    gt_sim_function **found = tfind(&fresh, &functions, compare);
    if (!found)
        found = tsearch(gt_sim_duplicate(&fresh, sizeof fresh), &functions, compare);
    if (!found)
        gt_sim_fatal("out of memory");
    return *found;
}

void gt_sim_add_function(const void *function, gt_sim_caller *caller, int max_threads)
{
    gt_sim_lock();
    gt_sim_function *entry = entry_of(function);
    entry->caller = caller;
    if (max_threads)
        entry->max_threads = max_threads;
    gt_sim_unlock();
}

void gt_sim_function_bind(const void *address, const gt_sim_kernel *kernel)
{
    gt_sim_lock();
    gt_sim_function *entry = entry_of(address);
    entry->kernel = kernel;
    if (address != kernel)
        entry_of(kernel)->stub = address;
    entry->max_threads = kernel->max_threads;
    entry->static_shared = &kernel->static_shared;
    gt_sim_unlock();
}

void gt_sim_add_static_shared(const void *function, const size_t *size)
{
    gt_sim_lock();
    entry_of(function)->static_shared = size;
    gt_sim_unlock();
}

static size_t static_shared(gt_sim_function function)
{
    return function.static_shared ? *function.static_shared : 0;
}

gt_sim_function gt_sim_function_find(const void *address)
{
    gt_sim_lock();
    gt_sim_function found = *entry_of(address);
    gt_sim_unlock();
    if (found.kernel && found.kernel->engine->prepare)
        found.kernel->engine->prepare(found.kernel);
    if (found.kernel && found.kernel->cluster.x)
        found.cluster = found.kernel->cluster;
    found.max_shared = found.on_device[gt_sim_current_device()].max_shared;
    found.has_max_shared = found.on_device[gt_sim_current_device()].is_set;
    if (!found.has_max_shared && static_shared(found) < GT_SIM_DEFAULT_SHARED)
        found.max_shared = GT_SIM_DEFAULT_SHARED - static_shared(found);
    return found;
}

bool gt_sim_any_shared_limit_lowered(void)
{
    return any_shared_limit_lowered;
}

#define ENTER_FUNCTION(kernel, arguments_are_valid)                                                \
    do {                                                                                           \
        GT_SIM_ENTER(arguments_are_valid);                                                         \
        GT_SIM_REQUIRE(kernel, cudaErrorInvalidDeviceFunction);                                    \
    } while (0)

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes, const void *kernel)
{
    ENTER_FUNCTION(kernel, attributes);
    gt_sim_function function = gt_sim_function_find(kernel);
    dim3 cluster = function.cluster;
    *attributes = (struct cudaFuncAttributes){
        .sharedSizeBytes = static_shared(function),
        .maxThreadsPerBlock =
            function.max_threads ? function.max_threads : GT_SIM_MAX_BLOCK_THREADS,
        .numRegs = 32, /* the most that never limits occupancy */
        .ptxVersion = gt_sim_arch(),
        .binaryVersion = gt_sim_arch(),
        .maxDynamicSharedSizeBytes = (int)function.max_shared,
        .preferredShmemCarveout = function.carveout,
        .clusterDimMustBeSet = cluster.x != 0,
        .requiredClusterWidth = (int)cluster.x,
        .requiredClusterHeight = (int)cluster.y,
        .requiredClusterDepth = (int)cluster.z,
        .nonPortableClusterSizeAllowed = function.allows_large_clusters,
    };
    return cudaSuccess;
}

static cudaError_t set_max_shared(const void *kernel, int value)
{
    size_t total = (size_t)value + static_shared(gt_sim_function_find(kernel));
    GT_SIM_REQUIRE(value >= 0 && total <= gt_sim_max_shared(), cudaErrorInvalidValue);
    if (total < GT_SIM_DEFAULT_SHARED)
        any_shared_limit_lowered = true;
    gt_sim_lock();
    entry_of(kernel)->on_device[gt_sim_current_device()].max_shared = (size_t)value;
    entry_of(kernel)->on_device[gt_sim_current_device()].is_set = true;
    gt_sim_unlock();
    return cudaSuccess;
}

static cudaError_t set_cluster_size(const void *kernel, int axis, int value)
{
    const gt_sim_kernel *compiled = gt_sim_function_find(kernel).kernel;
    GT_SIM_REQUIRE(value >= 0, cudaErrorInvalidValue);
    GT_SIM_REQUIRE(!compiled || !compiled->cluster.x, cudaErrorNotPermitted);
    gt_sim_lock();
    dim3 *size = &entry_of(kernel)->cluster;
    *(axis == 0 ? &size->x : axis == 1 ? &size->y : &size->z) = (unsigned)value;
    gt_sim_unlock();
    return cudaSuccess;
}

cudaError_t cudaFuncSetAttribute(const void *kernel, enum cudaFuncAttribute attribute, int value)
{
    ENTER_FUNCTION(kernel, attribute >= cudaFuncAttributeMaxDynamicSharedMemorySize &&
                               value >= cudaSharedmemCarveoutDefault);
    /* Libraries try the attributes of later GPUs, and expect this answer. */
    GT_SIM_ANSWER(attribute <= cudaFuncAttributeClusterSchedulingPolicyPreference,
                  cudaErrorInvalidValue);
    if (attribute == cudaFuncAttributeMaxDynamicSharedMemorySize)
        return set_max_shared(kernel, value);
    if (attribute >= cudaFuncAttributeRequiredClusterWidth &&
        attribute <= cudaFuncAttributeRequiredClusterDepth)
        return set_cluster_size(kernel, (int)attribute - cudaFuncAttributeRequiredClusterWidth,
                                value);
    if (attribute == cudaFuncAttributePreferredSharedMemoryCarveout) {
        GT_SIM_REQUIRE(value <= cudaSharedmemCarveoutMaxShared, cudaErrorInvalidValue);
        gt_sim_lock();
        entry_of(kernel)->carveout = value;
        gt_sim_unlock();
    }
    if (attribute == cudaFuncAttributeNonPortableClusterSizeAllowed) {
        gt_sim_lock();
        entry_of(kernel)->allows_large_clusters = value;
        gt_sim_unlock();
    }
    return cudaSuccess;
}

cudaError_t cudaFuncSetCacheConfig(const void *kernel, enum cudaFuncCache config)
{
    ENTER_FUNCTION(kernel, (unsigned)config <= cudaFuncCachePreferEqual);
    return cudaSuccess;
}

cudaError_t cudaFuncSetSharedMemConfig(const void *kernel, enum cudaSharedMemConfig config)
{
    ENTER_FUNCTION(kernel, (unsigned)config <= cudaSharedMemBankSizeEightByte);
    return cudaSuccess;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, const void *kernel,
                                                                   int threads, size_t shared,
                                                                   unsigned int flags)
{
    ENTER_FUNCTION(kernel, blocks && threads > 0 && flags <= cudaOccupancyDisableCachingOverride);
    *blocks =
        gt_sim_occupancy((unsigned)threads, shared + static_shared(gt_sim_function_find(kernel)));
    return cudaSuccess;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel,
                                                          int threads, size_t shared)
{
    return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, kernel, threads, shared,
                                                                  cudaOccupancyDefault);
}

cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *shared, const void *kernel,
                                                      int blocks, int threads)
{
    ENTER_FUNCTION(kernel, shared && blocks > 0 && threads > 0 &&
                               gt_sim_occupancy((unsigned)threads, 0) >= blocks);
    gt_sim_function function = gt_sim_function_find(kernel);
    size_t most = function.max_shared;
    while (most && gt_sim_occupancy((unsigned)threads, most + static_shared(function)) < blocks)
        most = (most - 1) / 128 * 128;
    *shared = most;
    return cudaSuccess;
}
