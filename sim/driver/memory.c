/* Allocating memory, and asking about addresses. */
#include "cuda_handlers.h"

#include "runtime/allocations.h"
#include "runtime/pools.h"
#include "virtual_memory.h"

#include <string.h>

gt_cu_status gt_cu_mem_alloc(CUdeviceptr *address, size_t size)
{
    void *pointer;
    GT_CU_EXPECT(size, "its size is 0");
    GT_CU_TRY(cudaMalloc(&pointer, size));
    *address = (uintptr_t)pointer;
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_mem_alloc_pitch(CUdeviceptr *address, size_t *pitch, size_t width, size_t height,
                                   unsigned int element_size)
{
    void *pointer;
    GT_CU_EXPECT(width && height, "its size is 0");
    GT_CU_EXPECT(element_size == 4 || element_size == 8 || element_size == 16,
                 "an element has %u bytes, and must have 4, 8 or 16", element_size);
    GT_CU_TRY(cudaMallocPitch(&pointer, pitch, width, height));
    *address = (uintptr_t)pointer;
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_mem_free(CUdeviceptr address)
{
    cudaError_t error = cudaFree(gt_cu_pointer(address));
    GT_CU_EXPECT(error != cudaErrorInvalidValue,
                 "no allocation starts at 0x%llx; it may have been freed already", address);
    return (gt_cu_status)error;
}

static gt_cu_status find(CUdeviceptr address, gt_sim_allocation *found)
{
    if (gt_cu_find_mapping(address, found) ||
        gt_sim_allocations_find(gt_cu_pointer(address), found))
        return CUDA_SUCCESS;
    return CUDA_ERROR_INVALID_VALUE;
}

gt_cu_status gt_cu_mem_get_address_range(CUdeviceptr *start, size_t *size, CUdeviceptr address)
{
    gt_sim_allocation found;
    if (find(address, &found))
        return CUDA_ERROR_NOT_FOUND;
    if (start)
        *start = (uintptr_t)found.start;
    if (size)
        *size = found.size;
    return CUDA_SUCCESS;
}

typedef struct {
    uint64_t value;
    size_t size; /* 0 for an attribute that does not exist */
} attribute_value;

#define AS(type, value) ((attribute_value){(uint64_t)(value), sizeof(type)})

static attribute_value value_of(CUpointer_attribute attribute, CUdeviceptr address,
                                const gt_sim_allocation *a)
{
    bool is_on_host = a->kind == GT_SIM_PINNED_MEMORY || a->kind == GT_SIM_REGISTERED_MEMORY;
    bool is_shared = gt_sim_is_shared_with_host(a->kind);
    switch (attribute) {
    case CU_POINTER_ATTRIBUTE_CONTEXT:
        return AS(CUcontext, gt_sim_is_stream_ordered(a) ? 0 : (uintptr_t)a->context);
    case CU_POINTER_ATTRIBUTE_MEMORY_TYPE:
        return AS(int, !a->start ? 0 : is_on_host ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_DEVICE);
    case CU_POINTER_ATTRIBUTE_DEVICE_POINTER:
        return AS(CUdeviceptr, a->start ? address : 0);
    case CU_POINTER_ATTRIBUTE_HOST_POINTER:
        return AS(void *, is_shared || !a->start ? address : 0);
    case CU_POINTER_ATTRIBUTE_BUFFER_ID:
    case CU_POINTER_ATTRIBUTE_MEMORY_BLOCK_ID:
        return AS(uint64_t, a->id);
    case CU_POINTER_ATTRIBUTE_IS_MANAGED:
        return AS(int, is_shared && !is_on_host);
    case CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL:
        return AS(int, a->start ? a->device : CU_DEVICE_INVALID);
    case CU_POINTER_ATTRIBUTE_RANGE_START_ADDR:
    case CU_POINTER_ATTRIBUTE_MAPPING_BASE_ADDR:
        return AS(CUdeviceptr, (uintptr_t)a->start);
    case CU_POINTER_ATTRIBUTE_RANGE_SIZE:
    case CU_POINTER_ATTRIBUTE_MAPPING_SIZE:
        return AS(size_t, a->size);
    case CU_POINTER_ATTRIBUTE_MAPPED:
        return AS(int, a->start != NULL);
    case CU_POINTER_ATTRIBUTE_ACCESS_FLAGS:
        return AS(int, a->start ? CU_POINTER_ATTRIBUTE_ACCESS_FLAG_READWRITE : 0);
    case CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE:
        return AS(CUmemoryPool, (uintptr_t)gt_sim_pool_of(a));
    case CU_POINTER_ATTRIBUTE_SYNC_MEMOPS:
        return AS(int, is_shared && !is_on_host);
    case CU_POINTER_ATTRIBUTE_IS_LEGACY_CUDA_IPC_CAPABLE:
    case CU_POINTER_ATTRIBUTE_ALLOWED_HANDLE_TYPES:
    case CU_POINTER_ATTRIBUTE_IS_GPU_DIRECT_RDMA_CAPABLE:
    case CU_POINTER_ATTRIBUTE_IS_HW_DECOMPRESS_CAPABLE:
        return AS(int, 0);
    default:
        return (attribute_value){0};
    }
}

static gt_cu_status store(void *data, attribute_value attribute)
{
    GT_CU_EXPECT(data && attribute.size, "an attribute or its place is not valid");
    uint32_t narrow = (uint32_t)attribute.value;
    memcpy(data, attribute.size == sizeof narrow ? (void *)&narrow : &attribute.value,
           attribute.size);
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_pointer_get_attribute(void *data, CUpointer_attribute attribute,
                                         CUdeviceptr address)
{
    gt_sim_allocation found;
    GT_CU_TRY(find(address, &found));
    attribute_value value = value_of(attribute, address, &found);
    GT_CU_EXPECT(attribute != CU_POINTER_ATTRIBUTE_HOST_POINTER || value.value,
                 "the host cannot use this memory");
    return store(data, value);
}

gt_cu_status gt_cu_pointer_get_attributes(unsigned int count, CUpointer_attribute *attributes,
                                          void **values, CUdeviceptr address)
{
    gt_sim_allocation found = {0};
    find(address, &found);
    for (unsigned i = 0; i < count; i++)
        GT_CU_TRY(store(values[i], value_of(attributes[i], address, &found)));
    return CUDA_SUCCESS;
}

/* It matters only to other hardware that reads the GPU's memory. */
gt_cu_status gt_cu_pointer_set_attribute(const void *data, CUpointer_attribute attribute,
                                         CUdeviceptr address)
{
    gt_sim_allocation found;
    (void)data;
    GT_CU_EXPECT(attribute == CU_POINTER_ATTRIBUTE_SYNC_MEMOPS, "that attribute cannot be set");
    return find(address, &found);
}
