#include "pools.h"

#include "allocations.h"
#include "queue.h"
#include "streams.h"

enum { MAX_POOLS = 256, ATTRIBUTES = cudaMemPoolAttrUsedMemHigh + 1 };

/* CUDA rounds a pool's maximum size up, by an amount that it does not document. */
enum { POOL_GRANULARITY = 32 << 20 };

/* An allocation's `flags` hold the index of its pool plus 1. */
struct CUmemPoolHandle_st {
    bool created;
    unsigned accessors;              /* a bit for each device that was given access */
    struct cudaMemLocation location; /* of a created pool */
    size_t max_size;                 /* 0 for no limit */
    uint64_t attributes[ATTRIBUTES];
};

/* The first are the devices' default pools. */
static struct CUmemPoolHandle_st pools[MAX_POOLS];
static cudaMemPool_t chosen_pools[GT_SIM_MAX_DEVICES];
static bool serves_tensors;

void gt_sim_pools_serve_tensors(void)
{
    serves_tensors = true;
    /* PyTorch aborts if it sees an error as it frees. Its default allocator would make no call. */
    gt_sim_tell_faults_once();
}

static bool holds_tensors(cudaMemPool_t pool)
{
    return serves_tensors && pool && pool < pools + GT_SIM_MAX_DEVICES;
}

bool gt_sim_is_tensor(const gt_sim_allocation *allocation)
{
    return holds_tensors(gt_sim_pool_of(allocation));
}

static bool is_open(cudaMemPool_t pool)
{
    size_t index = ((uintptr_t)pool - (uintptr_t)pools) / sizeof *pools;
    return index < MAX_POOLS && pool == &pools[index] &&
           (index < GT_SIM_MAX_DEVICES || pool->created);
}

static bool is_on_device(cudaMemPool_t pool, int device)
{
    if (!pool->created)
        return pool == &pools[device];
    return pool->location.type != cudaMemLocationTypeDevice || pool->location.id == device;
}

static bool has_room(cudaMemPool_t pool, size_t size)
{
    size_t limit = (pool->max_size + POOL_GRANULARITY - 1) / POOL_GRANULARITY * POOL_GRANULARITY;
    return !limit ||
           (size <= limit && pool->attributes[cudaMemPoolAttrUsedMemCurrent] <= limit - size);
}

cudaMemPool_t gt_sim_pool_of(const gt_sim_allocation *allocation)
{
    bool has_pool =
        gt_sim_is_stream_ordered(allocation) && allocation->flags != GT_SIM_GRAPH_ALLOCATION;
    return has_pool ? &pools[allocation->flags - 1] : NULL;
}

bool gt_sim_pools_grant_access(const gt_sim_allocation *allocation, int device)
{
    if (allocation->flags == GT_SIM_GRAPH_ALLOCATION)
        return gt_sim_graph_memory_grants_access(allocation->start, device);
    return pools[allocation->flags - 1].accessors >> device & 1;
}

/* The device whose memory an allocation takes. */
static int home_of(cudaMemPool_t pool)
{
    if (!pool->created)
        return (int)(pool - pools);
    return pool->location.type == cudaMemLocationTypeDevice ? pool->location.id
                                                            : gt_sim_current_device();
}

bool gt_sim_pools_release(const void *pointer)
{
    gt_sim_allocation found;
    if (gt_sim_graph_memory_holds(pointer))
        return gt_sim_graph_memory_free(pointer);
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
    GT_SIM_ENTER(pointer && is_open(pool));
    GT_SIM_TRY(gt_sim_stream_check(stream));
    *pointer = NULL;
    if (!size)
        return cudaSuccess;
    if (gt_sim_stream_is_capturing(stream)) {
        GT_SIM_TRY(gt_sim_graph_memory_reserve(gt_sim_capture_graph(stream), pointer, size,
                                               home_of(pool), pool->accessors));
        return gt_sim_submit(stream, gt_sim_alloc_work(*pointer));
    }
    GT_SIM_TRY(gt_sim_capture_check_stream(stream));
    GT_SIM_REQUIRE(has_room(pool, size), cudaErrorMemoryAllocation);
    *pointer = gt_sim_allocate_on(home_of(pool), size, (unsigned)(pool - pools) + 1);
    GT_SIM_REQUIRE(*pointer, cudaErrorMemoryAllocation);
    count_allocation(pool, size);
    return holds_tensors(pool) ? cudaSuccess : gt_sim_submit(stream, gt_sim_alloc_work(*pointer));
}

cudaError_t cudaMallocAsync(void **pointer, size_t size, cudaStream_t stream)
{
    cudaMemPool_t pool;
    GT_SIM_TRY(gt_sim_stream_check(stream));
    GT_SIM_TRY(cudaDeviceGetMemPool(&pool, gt_sim_stream_device(stream)));
    return cudaMallocFromPoolAsync(pointer, size, pool, stream);
}

cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream)
{
    if (serves_tensors && gt_sim_sticky_error())
        return cudaSuccess;
    GT_SIM_TRY(gt_sim_stream_check(stream));
    if (!pointer)
        return cudaSuccess;
    if (gt_sim_stream_is_capturing(stream)) {
        GT_SIM_TRY(gt_sim_graph_memory_add_free(gt_sim_capture_graph(stream), pointer));
        return gt_sim_submit(stream, gt_sim_free_work(pointer, NULL));
    }
    GT_SIM_TRY(gt_sim_capture_check_stream(stream));
    if (gt_sim_graph_memory_holds(pointer)) {
        GT_SIM_REQUIRE(gt_sim_graph_memory_free(pointer), cudaErrorInvalidValue);
        return gt_sim_submit(stream, gt_sim_free_work(pointer, NULL));
    }
    gt_sim_allocation found;
    GT_SIM_REQUIRE(gt_sim_allocations_find(pointer, &found) && found.start == pointer &&
                       found.kind == GT_SIM_DEVICE_MEMORY,
                   cudaErrorInvalidValue);
    if (gt_sim_is_tensor(&found) && gt_sim_queue_is_empty() && gt_sim_pools_release(pointer))
        return cudaSuccess;
    return gt_sim_submit(stream, gt_sim_free_work(pointer, gt_sim_pools_release));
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
    GT_SIM_REQUIRE(is_on_device(pool, device), cudaErrorInvalidValue);
    chosen_pools[device] = pool;
    return cudaSuccess;
}

static bool are_pool_properties(const struct cudaMemPoolProps *properties)
{
    struct cudaMemLocation location = properties->location;
    bool is_managed = properties->allocType == cudaMemAllocationTypeManaged;
    if (!is_managed && properties->allocType != cudaMemAllocationTypePinned)
        return false;
    switch (location.type) {
    case cudaMemLocationTypeNone:
        return is_managed;
    case cudaMemLocationTypeDevice:
        return gt_sim_is_device(location.id);
    case cudaMemLocationTypeHost:
        return properties->handleTypes == cudaMemHandleTypeNone;
    case cudaMemLocationTypeHostNuma:
        return location.id >= 0;
    default:
        return false;
    }
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t *pool, const struct cudaMemPoolProps *properties)
{
    GT_SIM_ENTER(pool && properties && are_pool_properties(properties));
    GT_SIM_REQUIRE(properties->handleTypes == cudaMemHandleTypeNone, cudaErrorNotSupported);
    gt_sim_lock();
    cudaMemPool_t unused = &pools[GT_SIM_MAX_DEVICES];
    while (unused < pools + MAX_POOLS &&
           (unused->created || unused->attributes[cudaMemPoolAttrUsedMemCurrent]))
        unused++;
    if (unused < pools + MAX_POOLS)
        *unused = (struct CUmemPoolHandle_st){
            .created = true,
            .location = properties->location,
            .max_size = properties->maxSize,
            .accessors = properties->allocType == cudaMemAllocationTypeManaged ? ~0U : 0};
    gt_sim_unlock();
    GT_SIM_REQUIRE(unused < pools + MAX_POOLS, cudaErrorMemoryAllocation);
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
    return is_open(pool) && attribute > 0 && (unsigned)attribute < ATTRIBUTES
               ? &pool->attributes[attribute]
               : NULL;
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute, void *value)
{
    uint64_t *stored = attribute_of(pool, attribute);
    GT_SIM_ENTER(value && stored && stored != &pool->attributes[cudaMemPoolAttrUsedMemCurrent]);
    if (stored == &pool->attributes[cudaMemPoolAttrUsedMemHigh]) {
        /* A high-water mark can only be reset, and then starts from what is in use. */
        GT_SIM_REQUIRE(!*(uint64_t *)value, cudaErrorInvalidValue);
        *stored = pool->attributes[cudaMemPoolAttrUsedMemCurrent];
        return cudaSuccess;
    }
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
    for (size_t i = 0; i < count; i++) {
        enum cudaMemAccessFlags flags = access[i].flags;
        GT_SIM_REQUIRE(access[i].location.type != cudaMemLocationTypeInvalid &&
                           ((unsigned)flags <= cudaMemAccessFlagsProtRead ||
                            flags == cudaMemAccessFlagsProtReadWrite),
                       cudaErrorInvalidValue);
        GT_SIM_REQUIRE(gt_sim_is_device(access[i].location.id), cudaErrorInvalidDevice);
        unsigned device = 1U << access[i].location.id;
        pool->accessors = flags ? pool->accessors | device : pool->accessors & ~device;
    }
    return cudaSuccess;
}

cudaError_t cudaMemPoolGetAccess(enum cudaMemAccessFlags *flags, cudaMemPool_t pool,
                                 struct cudaMemLocation *location)
{
    GT_SIM_ENTER(flags && is_open(pool) && location && location->type == cudaMemLocationTypeDevice);
    GT_SIM_REQUIRE(gt_sim_is_device(location->id), cudaErrorInvalidDevice);
    bool has_access = home_of(pool) == location->id || pool->accessors >> location->id & 1;
    *flags = has_access ? cudaMemAccessFlagsProtReadWrite : cudaMemAccessFlagsProtNone;
    return cudaSuccess;
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t keep)
{
    (void)keep;
    GT_SIM_ENTER(is_open(pool));
    return cudaSuccess;
}
