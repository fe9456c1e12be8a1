#include "copies.h"

#include "runtime/allocations.h"
#include "runtime/arrays.h"
#include "runtime/copies.h"
#include "runtime/streams.h"

#define END_OF(copy, side, z, rows)                                                                \
    ((gt_cu_end){(copy)->side##MemoryType,                                                         \
                 (copy)->side##Host,                                                               \
                 (copy)->side##Device,                                                             \
                 (copy)->side##Array,                                                              \
                 {(copy)->side##XInBytes, (copy)->side##Y, z},                                     \
                 (copy)->side##Pitch,                                                              \
                 rows})

typedef struct {
    cudaArray_t array;
    struct cudaPos at;
    struct cudaPitchedPtr pointer;
    size_t unit; /* the bytes of an array's element; 0 for memory */
} converted_end;

static gt_cu_status convert_end(gt_cu_end end, struct cudaExtent extent, converted_end *out)
{
    *out = (converted_end){.at = end.at};
    GT_CU_EXPECT(end.type >= CU_MEMORYTYPE_HOST && end.type <= CU_MEMORYTYPE_UNIFIED,
                 "a memory type is %d", (int)end.type);
    if (end.type != CU_MEMORYTYPE_ARRAY) {
        bool is_one_row = extent.height == 1 && extent.depth == 1 && !end.at.y && !end.at.z;
        out->pointer = (struct cudaPitchedPtr){
            end.type == CU_MEMORYTYPE_HOST ? (void *)end.host : gt_cu_pointer(end.device),
            is_one_row ? end.at.x + extent.width : end.pitch, extent.width, end.height};
        return CUDA_SUCCESS;
    }
    out->array = (cudaArray_t)end.array;
    GT_CU_REQUIRE(gt_sim_array_is_open(out->array), CUDA_ERROR_INVALID_HANDLE,
                  "%p is not an array, or has been destroyed", (void *)end.array);
    out->unit = gt_sim_format_size(&out->array->format);
    GT_CU_EXPECT(end.at.x % out->unit == 0 && extent.width % out->unit == 0,
                 "its offset and width must be multiples of the array's %zu-byte element",
                 out->unit);
    out->at.x /= out->unit;
    return CUDA_SUCCESS;
}

static enum cudaMemcpyKind kind_of(CUmemorytype to, CUmemorytype from)
{
    if (to == CU_MEMORYTYPE_UNIFIED || from == CU_MEMORYTYPE_UNIFIED)
        return cudaMemcpyDefault;
    if (from == CU_MEMORYTYPE_HOST)
        return to == CU_MEMORYTYPE_HOST ? cudaMemcpyHostToHost : cudaMemcpyHostToDevice;
    return to == CU_MEMORYTYPE_HOST ? cudaMemcpyDeviceToHost : cudaMemcpyDeviceToDevice;
}

static gt_cu_status convert(gt_cu_end to, gt_cu_end from, struct cudaExtent extent,
                            struct cudaMemcpy3DParms *converted)
{
    converted_end target, source;
    GT_CU_TRY(convert_end(to, extent, &target));
    GT_CU_TRY(convert_end(from, extent, &source));
    extent.width /= source.unit ? source.unit : target.unit ? target.unit : 1;
    *converted = (struct cudaMemcpy3DParms){
        source.array, source.at,      source.pointer, target.array,
        target.at,    target.pointer, extent,         kind_of(to.type, from.type)};
    return CUDA_SUCCESS;
}

static gt_cu_status submit(gt_cu_end to, gt_cu_end from, struct cudaExtent extent,
                           const CUstream *stream)
{
    struct cudaMemcpy3DParms copy;
    GT_CU_TRY(convert(to, from, extent, &copy));
    return (gt_cu_status)(stream ? cudaMemcpy3DAsync(&copy, *stream) : cudaMemcpy3D(&copy));
}

gt_cu_status gt_cu_copy_row(gt_cu_end to, gt_cu_end from, size_t size, const CUstream *stream)
{
    return submit(to, from, (struct cudaExtent){size, 1, 1}, stream);
}

gt_cu_status gt_cu_copy_2d(const CUDA_MEMCPY2D *copy, const CUstream *stream)
{
    return submit(END_OF(copy, dst, 0, 0), END_OF(copy, src, 0, 0),
                  (struct cudaExtent){copy->WidthInBytes, copy->Height, 1}, stream);
}

gt_cu_status gt_cu_convert_copy(const CUDA_MEMCPY3D *copy, struct cudaMemcpy3DParms *converted)
{
    return convert(END_OF(copy, dst, copy->dstZ, copy->dstHeight),
                   END_OF(copy, src, copy->srcZ, copy->srcHeight),
                   (struct cudaExtent){copy->WidthInBytes, copy->Height, copy->Depth}, converted);
}

gt_cu_status gt_cu_copy_3d(const CUDA_MEMCPY3D *copy, const CUstream *stream)
{
    struct cudaMemcpy3DParms converted;
    GT_CU_TRY(gt_cu_convert_copy(copy, &converted));
    return (gt_cu_status)(stream ? cudaMemcpy3DAsync(&converted, *stream)
                                 : cudaMemcpy3D(&converted));
}

gt_cu_status gt_cu_fill(CUdeviceptr to, size_t pitch, unsigned value, unsigned element_size,
                        size_t width, size_t height, const CUstream *stream)
{
    gt_sim_work work;
    gt_sim_allocation found;
    struct cudaMemsetParams fill = {gt_cu_pointer(to), pitch, value, element_size, width, height};
    GT_CU_EXPECT(width <= SIZE_MAX / element_size, "its width is %zu", width);
    GT_CU_TRY(gt_sim_fill_2d(&fill, &work));
    GT_CU_TRY(gt_sim_submit(stream ? *stream : NULL, work));
    /* As with cudaMemset, it blocks only if the host can read the result. */
    bool blocks = !stream && gt_sim_allocations_find(fill.dst, &found) &&
                  gt_sim_is_shared_with_host(found.kind);
    return blocks ? (gt_cu_status)gt_sim_stream_await(NULL) : CUDA_SUCCESS;
}
