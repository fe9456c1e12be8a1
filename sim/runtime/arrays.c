#include "arrays.h"

#include "allocations.h"
#include "handles.h"

enum { CUBE_FACES = 6, MOST_ELEMENTS = 131072 };

static gt_sim_handle_kind array_kind = {.size = sizeof(struct cudaArray)};

bool gt_sim_array_is_open(cudaArray_const_t array)
{
    return gt_sim_handle_is_open(&array_kind, array);
}

size_t gt_sim_format_size(const struct cudaChannelFormatDesc *format)
{
    int bits = format->x;
    bool sized = bits == 32 || bits == 16 || (bits == 8 && format->f != cudaChannelFormatKindFloat);
    bool uniform = (!format->y || format->y == bits) && format->z == format->w &&
                   (!format->z || (format->z == bits && format->y));
    if (!sized || !uniform || (unsigned)format->f > cudaChannelFormatKindFloat)
        return 0;
    return (size_t)(bits + format->y + format->z + format->w) / 8;
}

struct cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                                   enum cudaChannelFormatKind kind)
{
    return (struct cudaChannelFormatDesc){x, y, z, w, kind};
}

static bool is_valid_shape(struct cudaExtent extent, unsigned flags)
{
    if (!extent.width || extent.width > MOST_ELEMENTS || extent.height > MOST_ELEMENTS ||
        extent.depth > MOST_ELEMENTS)
        return false;
    if (flags & cudaArrayCubemap)
        return extent.width == extent.height && extent.depth && extent.depth % CUBE_FACES == 0;
    return flags & cudaArrayLayered ? extent.depth > 0 : extent.height || !extent.depth;
}

cudaError_t cudaMalloc3DArray(cudaArray_t *array, const struct cudaChannelFormatDesc *format,
                              struct cudaExtent extent, unsigned int flags)
{
    GT_SIM_ENTER(array && format && is_valid_shape(extent, flags));
    GT_SIM_REQUIRE(gt_sim_format_size(format), cudaErrorInvalidChannelDescriptor);
    gt_sim_box box = {.pitch = extent.width * gt_sim_format_size(format)};
    box.slice_pitch = box.pitch * (extent.height ? extent.height : 1);
    box.start = gt_sim_allocate(GT_SIM_ARRAY_MEMORY,
                                box.slice_pitch * (extent.depth ? extent.depth : 1), 0);
    GT_SIM_REQUIRE(box.start, cudaErrorMemoryAllocation);
    *array = gt_sim_handle_open(&array_kind);
    **array = (struct cudaArray){box, *format, extent, flags};
    return cudaSuccess;
}

cudaError_t cudaMallocArray(cudaArray_t *array, const struct cudaChannelFormatDesc *format,
                            size_t width, size_t height, unsigned int flags)
{
    return cudaMalloc3DArray(array, format, (struct cudaExtent){width, height, 0}, flags);
}

cudaError_t cudaFreeArray(cudaArray_t array)
{
    GT_SIM_ENTER(!array || gt_sim_array_is_open(array));
    if (array) {
        gt_sim_release(GT_SIM_ARRAY_MEMORY, array->box.start);
        gt_sim_handle_close(&array_kind, array);
    }
    return cudaSuccess;
}

cudaError_t cudaArrayGetInfo(struct cudaChannelFormatDesc *format, struct cudaExtent *extent,
                             unsigned int *flags, cudaArray_t array)
{
    GT_SIM_ENTER(true);
    GT_SIM_REQUIRE(gt_sim_array_is_open(array), cudaErrorInvalidResourceHandle);
    if (format)
        *format = array->format;
    if (extent)
        *extent = array->extent;
    if (flags)
        *flags = array->flags;
    return cudaSuccess;
}

cudaError_t cudaGetChannelDesc(struct cudaChannelFormatDesc *format, cudaArray_const_t array)
{
    GT_SIM_ENTER(format);
    return cudaArrayGetInfo(format, NULL, NULL, (cudaArray_t)array);
}
