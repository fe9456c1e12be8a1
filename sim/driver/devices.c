/* Queries about devices. */
#include "cuda_handlers.h"

#include <stdio.h>
#include <string.h>

static cudaDeviceProp properties_of(CUdevice device)
{
    cudaDeviceProp properties = {0};
    cudaGetDeviceProperties(&properties, device);
    return properties;
}

gt_cu_status gt_cu_init(unsigned int flags)
{
    GT_CU_EXPECT(!flags, "its flags are not 0");
    return (gt_cu_status)gt_sim_start_driver();
}

gt_cu_status gt_cu_device_get(CUdevice *device, int ordinal)
{
    GT_CU_TRY(gt_cu_check_device("ordinal", ordinal));
    *device = ordinal;
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_device_get_name(char *text, int size, CUdevice device)
{
    GT_CU_EXPECT(size > 0, "its size is %d", size);
    snprintf(text, (size_t)size, "%s", properties_of(device).name);
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_device_get_uuid(CUuuid *uuid, CUdevice device)
{
    *uuid = properties_of(device).uuid;
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_device_total_mem(size_t *size, CUdevice device)
{
    *size = properties_of(device).totalGlobalMem;
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_device_get_attribute(int *value, CUdevice_attribute attribute, CUdevice device)
{
    switch (attribute) {
    case CU_DEVICE_ATTRIBUTE_CAN_TEX2D_GATHER:
    case CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED:
    case CU_DEVICE_ATTRIBUTE_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR_SUPPORTED:
    case CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS:
    case CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_WAIT_VALUE_NOR:
        *value = 1;
        return CUDA_SUCCESS;
    case CU_DEVICE_ATTRIBUTE_GENERIC_COMPRESSION_SUPPORTED:
        *value = gt_sim_arch() >= 80;
        return CUDA_SUCCESS;
    case CU_DEVICE_ATTRIBUTE_TENSOR_MAP_ACCESS_SUPPORTED:
        *value = gt_sim_arch() >= 90;
        return CUDA_SUCCESS;
    default:
        return (gt_cu_status)cudaDeviceGetAttribute(value, (cudaDeviceAttr)attribute, device);
    }
}

gt_cu_status gt_cu_device_get_properties(CUdevprop *properties, CUdevice device)
{
    cudaDeviceProp p = properties_of(device);
    *properties = (CUdevprop){.maxThreadsPerBlock = p.maxThreadsPerBlock,
                              .sharedMemPerBlock = (int)p.sharedMemPerBlock,
                              .totalConstantMemory = (int)p.totalConstMem,
                              .SIMDWidth = p.warpSize,
                              .memPitch = (int)p.memPitch,
                              .regsPerBlock = p.regsPerBlock,
                              .clockRate = p.clockRate,
                              .textureAlign = (int)p.textureAlignment};
    memcpy(properties->maxThreadsDim, p.maxThreadsDim, sizeof p.maxThreadsDim);
    memcpy(properties->maxGridSize, p.maxGridSize, sizeof p.maxGridSize);
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_device_compute_capability(int *major, int *minor, CUdevice device)
{
    *major = properties_of(device).major;
    *minor = properties_of(device).minor;
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_device_get_texture_1d_linear_max_width(size_t *width, CUarray_format format,
                                                          unsigned int channels, CUdevice device)
{
    (void)format, (void)channels;
    *width = (size_t)properties_of(device).maxTexture1DLinear;
    return CUDA_SUCCESS;
}
