/* Allocating memory, from the host and from kernels, and pointer queries. */
#include "allocations.h"
#include "device_limits.h"
#include "pools.h"
#include "stream_order.h"
#include "streams.h"

#include <stdlib.h>

enum { PITCH_ALIGNMENT = 512 };

static cudaError_t allocate(void **pointer, gt_sim_memory_kind kind, size_t size, unsigned flags)
{
    GT_SIM_ENTER(pointer);
    GT_SIM_TRY(gt_sim_capture_check_unsafe_call());
    *pointer = size ? gt_sim_allocate(kind, size, flags) : NULL;
    GT_SIM_REQUIRE(*pointer || !size, cudaErrorMemoryAllocation);
    return cudaSuccess;
}

cudaError_t cudaMalloc(void **pointer, size_t size)
{
    if (!gt_sim_in_kernel())
        return allocate(pointer, GT_SIM_DEVICE_MEMORY, size, 0);
    *pointer = gt_sim_malloc(size);
    return *pointer ? cudaSuccess : gt_sim_fail(cudaErrorMemoryAllocation);
}

cudaError_t cudaMallocManaged(void **pointer, size_t size, unsigned int flags)
{
    GT_SIM_ENTER(size && (flags == cudaMemAttachGlobal || flags == cudaMemAttachHost));
    return allocate(pointer, GT_SIM_MANAGED_MEMORY, size, flags);
}

cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height)
{
    size_t row = (width + PITCH_ALIGNMENT - 1) / PITCH_ALIGNMENT * PITCH_ALIGNMENT, size;
    GT_SIM_ENTER(pitch);
    GT_SIM_REQUIRE(row >= width && !__builtin_mul_overflow(row, height, &size),
                   cudaErrorMemoryAllocation);
    *pitch = row;
    return cudaMalloc(pointer, size);
}

cudaError_t cudaMalloc3D(struct cudaPitchedPtr *pointer, struct cudaExtent extent)
{
    size_t rows;
    GT_SIM_ENTER(pointer);
    GT_SIM_REQUIRE(!__builtin_mul_overflow(extent.height, extent.depth, &rows),
                   cudaErrorMemoryAllocation);
    pointer->xsize = extent.width;
    pointer->ysize = extent.height;
    return cudaMallocPitch(&pointer->ptr, &pointer->pitch, extent.width, rows);
}

/* The manual says only that a free may wait for the device. It does, unless the memory is from a
 * pool, and programs count on that. */
static cudaError_t await_users(const void *pointer)
{
    gt_sim_allocation found;
    if (!gt_sim_allocations_find(pointer, &found) || gt_sim_is_stream_ordered(&found))
        return gt_sim_synchronize();
    unsigned devices = 1U << found.device | 1U << gt_sim_current_device();
    return gt_sim_devices_await(gt_sim_is_shared_with_host(found.kind) ? GT_SIM_ALL_DEVICES
                                                                       : devices);
}

cudaError_t cudaFree(void *pointer)
{
    if (gt_sim_in_kernel()) {
        gt_sim_free(pointer);
        return cudaSuccess;
    }
    GT_SIM_ENTER(true);
    if (!pointer)
        return cudaSuccess;
    GT_SIM_TRY(gt_sim_capture_check_unsafe_call());
    GT_SIM_TRY(await_users(pointer));
    GT_SIM_EXPECT(gt_sim_pools_release(pointer) || gt_sim_release(GT_SIM_MANAGED_MEMORY, pointer),
                  cudaErrorInvalidValue,
                  "%p is not the start of a device allocation, or has been freed", pointer);
    return cudaSuccess;
}

cudaError_t cudaHostAlloc(void **pointer, size_t size, unsigned int flags)
{
    GT_SIM_ENTER(flags < 2 * cudaHostAllocWriteCombined);
    return allocate(pointer, GT_SIM_PINNED_MEMORY, size, flags);
}

cudaError_t cudaMallocHost(void **pointer, size_t size)
{
    return cudaHostAlloc(pointer, size, cudaHostAllocDefault);
}

cudaError_t cudaFreeHost(void *pointer)
{
    GT_SIM_ENTER(true);
    if (pointer)
        GT_SIM_TRY(gt_sim_capture_check_unsafe_call());
    GT_SIM_TRY(await_users(pointer));
    GT_SIM_EXPECT(!pointer || gt_sim_release(GT_SIM_PINNED_MEMORY, pointer), cudaErrorInvalidValue,
                  "%p is not the start of a pinned allocation, or has been freed", pointer);
    return cudaSuccess;
}

static enum cudaMemoryType type_of(const void *pointer, gt_sim_allocation *found)
{
    if (!gt_sim_allocations_find(pointer, found))
        return cudaMemoryTypeUnregistered;
    if (found->kind == GT_SIM_PINNED_MEMORY || found->kind == GT_SIM_REGISTERED_MEMORY)
        return cudaMemoryTypeHost;
    if (found->kind == GT_SIM_MANAGED_MEMORY || found->kind == GT_SIM_MANAGED_VARIABLE)
        return cudaMemoryTypeManaged;
    return cudaMemoryTypeDevice;
}

cudaError_t cudaHostRegister(void *pointer, size_t size, unsigned int flags)
{
    gt_sim_allocation found;
    GT_SIM_ENTER(pointer && size && flags < 2 * cudaHostRegisterReadOnly &&
                 type_of(pointer, &found) <= cudaMemoryTypeHost);
    gt_sim_allocation registered = {pointer, size, GT_SIM_REGISTERED_MEMORY,
                                    gt_sim_current_device(), .flags = flags};
    GT_SIM_REQUIRE(gt_sim_allocations_add(registered), cudaErrorHostMemoryAlreadyRegistered);
    return cudaSuccess;
}

cudaError_t cudaHostUnregister(void *pointer)
{
    GT_SIM_ENTER(pointer);
    GT_SIM_TRY(await_users(pointer));
    GT_SIM_REQUIRE(gt_sim_release(GT_SIM_REGISTERED_MEMORY, pointer),
                   cudaErrorHostMemoryNotRegistered);
    return cudaSuccess;
}

cudaError_t cudaHostGetDevicePointer(void **device, void *host, unsigned int flags)
{
    gt_sim_allocation found;
    enum cudaMemoryType type = type_of(host, &found);
    GT_SIM_ENTER(device && !flags);
    GT_SIM_ANSWER(type == cudaMemoryTypeHost || type == cudaMemoryTypeManaged,
                  cudaErrorInvalidValue);
    *device = host;
    return cudaSuccess;
}

cudaError_t cudaHostGetFlags(unsigned int *flags, void *host)
{
    gt_sim_allocation found;
    GT_SIM_ENTER(flags);
    GT_SIM_ANSWER(type_of(host, &found) == cudaMemoryTypeHost, cudaErrorInvalidValue);
    *flags = found.flags | cudaHostAllocMapped;
    return cudaSuccess;
}

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *pointer)
{
    GT_SIM_ENTER(attributes);
    gt_sim_allocation found = {.device = cudaInvalidDeviceId};
    enum cudaMemoryType type = type_of(pointer, &found);
    /* Member by member, since a PyTorch for CUDA 12 passes a struct that ends after these. */
    attributes->type = type;
    attributes->device = found.device;
    attributes->devicePointer = type == cudaMemoryTypeUnregistered ? NULL : (void *)pointer;
    attributes->hostPointer = type == cudaMemoryTypeDevice ? NULL : (void *)pointer;
    return cudaSuccess;
}

cudaError_t cudaMemGetInfo(size_t *available, size_t *total)
{
    GT_SIM_ENTER(true);
    if (available)
        *available = gt_sim_allocations_available();
    if (total)
        *total = gt_sim_settings_get()->memory;
    return cudaSuccess;
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *pointer, size_t size,
                                     unsigned int flags)
{
    GT_SIM_ENTER(flags == cudaMemAttachGlobal || flags == cudaMemAttachHost ||
                 flags == cudaMemAttachSingle);
    GT_SIM_TRY(gt_sim_stream_check(stream));
    GT_SIM_REQUIRE(flags != cudaMemAttachSingle || (stream && stream != cudaStreamLegacy),
                   cudaErrorInvalidValue);
    gt_sim_allocation found;
    GT_SIM_REQUIRE(type_of(pointer, &found) == cudaMemoryTypeManaged &&
                       (!size || (size == found.size && pointer == found.start)),
                   cudaErrorInvalidValue);
    return cudaSuccess;
}

void *gt_sim_malloc(size_t size)
{
    if (!gt_sim_in_kernel())
        return malloc(size);
    gt_sim_limits_note_heap_use();
    gt_sim_lock();
    size_t limit = gt_sim_limit(cudaLimitMallocHeapSize);
    bool fits =
        size && size <= limit && gt_sim_allocations_used(GT_SIM_HEAP_MEMORY) <= limit - size;
    void *pointer = fits ? gt_sim_allocate(GT_SIM_HEAP_MEMORY, size, 0) : NULL;
    gt_sim_unlock();
    return pointer;
}

void gt_sim_free(void *pointer)
{
    if (gt_sim_in_kernel())
        gt_sim_limits_note_heap_use();
    /* What is not on the device heap came from code that was not marked as device code. */
    if (!gt_sim_in_kernel() || !gt_sim_release(GT_SIM_HEAP_MEMORY, pointer))
        free(pointer);
}
