#include "pools.h"

#include "allocations.h"
#include "streams.h"

enum { MOST_POOLS = 256, ATTRIBUTES = cudaMemPoolAttrUsedMemHigh + 1 };

/* The flags of an allocation are 0, its pool's index plus 1, or this. */
enum { OF_A_GRAPH = MOST_POOLS + 1 };

struct CUmemPoolHandle_st {
    bool created;
    uint64_t attributes[ATTRIBUTES];
};

/* The first are the devices' default pools. */
static struct CUmemPoolHandle_st pools[MOST_POOLS];
static cudaMemPool_t chosen_pools[GT_SIM_MAX_DEVICES];

static bool is_open(cudaMemPool_t pool)
{
    size_t index = ((uintptr_t)pool - (uintptr_t)pools) / sizeof *pools;
    return index < MOST_POOLS && (index < GT_SIM_MAX_DEVICES || pool->created);
}

cudaError_t gt_sim_graph_memory_reserve(void **pointer, size_t size)
{
    GT_SIM_ENTER(size);
    *pointer = gt_sim_allocate(GT_SIM_DEVICE_MEMORY, size, OF_A_GRAPH);
    GT_SIM_REQUIRE(*pointer, cudaErrorMemoryAllocation);
    return cudaSuccess;
}

bool gt_sim_graph_memory_holds(const void *pointer)
{
    gt_sim_allocation found;
    return gt_sim_allocations_find(pointer, &found) && found.start == pointer &&
           found.kind == GT_SIM_DEVICE_MEMORY && found.flags == OF_A_GRAPH;
}

bool gt_sim_pools_release(const void *pointer)
{
    gt_sim_allocation found;
    if (gt_sim_graph_memory_holds(pointer))
        return true;
    if (!gt_sim_allocations_find(pointer, &found) || !gt_sim_release(GT_SIM_DEVICE_MEMORY, pointer))
        return false;
    gt_sim_lock();
    if (found.flags)
        pools[found.flags - 1].attributes[cudaMemPoolAttrUsedMemCurrent] -= found.size;
    gt_sim_unlock();
    return true;
}

static void count_allocation(cudaMemPool_t pool, size_t size)
{
    uint64_t *attributes = pool->attributes;
    gt_sim_lock();
    attributes[cudaMemPoolAttrUsedMemCurrent] += size;
    if (attributes[cudaMemPoolAttrUsedMemCurrent] > attributes[cudaMemPoolAttrUsedMemHigh])
        attributes[cudaMemPoolAttrUsedMemHigh] = attributes[cudaMemPoolAttrUsedMemCurrent];
    gt_sim_unlock();
}

cudaError_t cudaMallocFromPoolAsync(void **pointer, size_t size, cudaMemPool_t pool,
                                    cudaStream_t stream)
{
    cudaGraphNode_t node;
    GT_SIM_ENTER(pointer && is_open(pool));
    GT_SIM_TRY(gt_sim_stream_check(stream));
    *pointer = NULL;
    if (!size)
        return cudaSuccess;
    if (gt_sim_stream_is_capturing(stream)) {
        GT_SIM_TRY(gt_sim_graph_memory_reserve(pointer, size));
        return gt_sim_capture(stream, cudaGraphNodeTypeMemAlloc, (gt_sim_work){0}, &node);
    }
    *pointer = gt_sim_allocate(GT_SIM_DEVICE_MEMORY, size, (unsigned)(pool - pools) + 1);
    GT_SIM_REQUIRE(*pointer, cudaErrorMemoryAllocation);
    count_allocation(pool, size);
    return cudaSuccess;
}

cudaError_t cudaMallocAsync(void **pointer, size_t size, cudaStream_t stream)
{
    cudaMemPool_t pool;
    GT_SIM_TRY(cudaDeviceGetMemPool(&pool, gt_sim_current_device()));
    return cudaMallocFromPoolAsync(pointer, size, pool, stream);
}

cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream)
{
    cudaGraphNode_t node;
    GT_SIM_TRY(gt_sim_stream_check(stream));
    if (!pointer)
        return cudaSuccess;
    if (gt_sim_stream_is_capturing(stream)) {
        GT_SIM_REQUIRE(gt_sim_graph_memory_holds(pointer), cudaErrorInvalidValue);
        return gt_sim_capture(stream, cudaGraphNodeTypeMemFree, (gt_sim_work){0}, &node);
    }
    GT_SIM_REQUIRE(gt_sim_pools_release(pointer), cudaErrorInvalidValue);
    return cudaSuccess;
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *pool, int device)
{
    GT_SIM_ENTER(pool);
    GT_SIM_REQUIRE(gt_sim_is_device(device), cudaErrorInvalidDevice);
    *pool = &pools[device];
    return cudaSuccess;
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *pool, int device)
{
    GT_SIM_TRY(cudaDeviceGetDefaultMemPool(pool, device));
    if (is_open(chosen_pools[device]))
        *pool = chosen_pools[device];
    return cudaSuccess;
}

cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t pool)
{
    GT_SIM_ENTER(is_open(pool));
    GT_SIM_REQUIRE(gt_sim_is_device(device), cudaErrorInvalidDevice);
    chosen_pools[device] = pool;
    return cudaSuccess;
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t *pool, const struct cudaMemPoolProps *properties)
{
    GT_SIM_ENTER(pool && properties && gt_sim_is_device(properties->location.id));
    GT_SIM_REQUIRE(properties->handleTypes == cudaMemHandleTypeNone, cudaErrorNotSupported);
    gt_sim_lock();
    cudaMemPool_t unused = &pools[GT_SIM_MAX_DEVICES];
    while (unused < pools + MOST_POOLS &&
           (unused->created || unused->attributes[cudaMemPoolAttrUsedMemCurrent]))
        unused++;
    if (unused < pools + MOST_POOLS)
        *unused = (struct CUmemPoolHandle_st){.created = true};
    gt_sim_unlock();
    GT_SIM_REQUIRE(unused < pools + MOST_POOLS, cudaErrorMemoryAllocation);
    *pool = unused;
    return cudaSuccess;
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool)
{
    GT_SIM_ENTER(is_open(pool) && pool->created);
    pool->created = false;
    return cudaSuccess;
}

/* The policies are ints, and the sizes have 64 bits. What is reserved is just what is used. */
static uint64_t *attribute_of(cudaMemPool_t pool, enum cudaMemPoolAttr attribute)
{
    if (attribute == cudaMemPoolAttrReservedMemCurrent)
        attribute = cudaMemPoolAttrUsedMemCurrent;
    if (attribute == cudaMemPoolAttrReservedMemHigh)
        attribute = cudaMemPoolAttrUsedMemHigh;
    return is_open(pool) && (unsigned)attribute < ATTRIBUTES ? &pool->attributes[attribute] : NULL;
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute, void *value)
{
    uint64_t *stored = attribute_of(pool, attribute);
    GT_SIM_ENTER(value && stored && stored != &pool->attributes[cudaMemPoolAttrUsedMemCurrent]);
    /* A policy is stored as "off", since all start out on. */
    *stored = attribute < cudaMemPoolAttrReleaseThreshold ? (uint64_t) !*(int *)value
                                                          : *(uint64_t *)value;
    return cudaSuccess;
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute, void *value)
{
    const uint64_t *stored = attribute_of(pool, attribute);
    GT_SIM_ENTER(value && stored);
    if (attribute < cudaMemPoolAttrReleaseThreshold)
        *(int *)value = !*stored;
    else
        *(uint64_t *)value = *stored;
    return cudaSuccess;
}

cudaError_t cudaMemPoolSetAccess(cudaMemPool_t pool, const struct cudaMemAccessDesc *access,
                                 size_t count)
{
    GT_SIM_ENTER(is_open(pool) && (access || !count));
    for (size_t i = 0; i < count; i++)
        GT_SIM_REQUIRE(gt_sim_is_device(access[i].location.id), cudaErrorInvalidDevice);
    return cudaSuccess;
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t keep)
{
    (void)keep;
    GT_SIM_ENTER(is_open(pool));
    return cudaSuccess;
}

cudaError_t cudaDeviceGraphMemTrim(int device)
{
    GT_SIM_ENTER(true);
    GT_SIM_REQUIRE(gt_sim_is_device(device), cudaErrorInvalidDevice);
    return cudaSuccess;
}
