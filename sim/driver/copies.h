/* Copies and fills that have no twin in the runtime API. `stream` is NULL for the calls without
 * "Async" in their names. */
#pragma once

#include "call.h"

/* The source or the target of a copy. */
typedef struct {
    CUmemorytype type;
    const void *host;
    CUdeviceptr device;
    CUarray array;
    struct cudaPos at; /* x is in bytes */
    size_t pitch, height;
} gt_cu_end;

#define GT_CU_ON_HOST(pointer) ((gt_cu_end){CU_MEMORYTYPE_HOST, .host = (pointer)})
#define GT_CU_ON_DEVICE(address) ((gt_cu_end){CU_MEMORYTYPE_DEVICE, .device = (address)})
#define GT_CU_IN_ARRAY(handle, x)                                                                  \
    ((gt_cu_end){CU_MEMORYTYPE_ARRAY, .array = (handle), .at = {x, 0, 0}})

gt_cu_status gt_cu_copy_row(gt_cu_end to, gt_cu_end from, size_t size, const CUstream *stream);
gt_cu_status gt_cu_copy_2d(const CUDA_MEMCPY2D *copy, const CUstream *stream);
gt_cu_status gt_cu_copy_3d(const CUDA_MEMCPY3D *copy, const CUstream *stream);
gt_cu_status gt_cu_convert_copy(const CUDA_MEMCPY3D *copy, struct cudaMemcpy3DParms *converted);

/* `width` counts elements. */
gt_cu_status gt_cu_fill(CUdeviceptr to, size_t pitch, unsigned value, unsigned element_size,
                        size_t width, size_t height, const CUstream *stream);
