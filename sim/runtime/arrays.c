#include "arrays.h"

#include "allocations.h"
#include "handles.h"
#include "streams.h"

enum { CUBE_FACES = 6, KNOWN_FLAGS = 0xef /* with color attachment, sparse and deferred */ };

static gt_sim_handle_kind array_kind = {.size = sizeof(struct cudaArray), .in_context = true};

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

cudaError_t cudaDeviceGetTexture1DLinearMaxWidth(size_t *width,
                                                 const struct cudaChannelFormatDesc *format,
                                                 int device)
{
    cudaDeviceProp properties;
    GT_SIM_ENTER_IDLE(width && format && gt_sim_format_size(format));
    GT_SIM_TRY(cudaGetDeviceProperties(&properties, device));
    *width = (size_t)properties.maxTexture1DLinear;
    return cudaSuccess;
}

static bool is_valid_shape(struct cudaExtent extent, unsigned flags)
{
    if (!extent.width || flags & ~(unsigned)KNOWN_FLAGS)
        return false;
    if (flags & cudaArrayTextureGather && (!extent.height || extent.depth))
        return false;
    if (flags & cudaArrayCubemap)
        return extent.width == extent.height &&
               (flags & cudaArrayLayered ? extent.depth && extent.depth % CUBE_FACES == 0
                                         : extent.depth == CUBE_FACES);
    return flags & cudaArrayLayered ? extent.depth > 0 : extent.height || !extent.depth;
}

static bool is_at_most(struct cudaExtent extent, int width, int height, int depth)
{
    return extent.width <= (size_t)width && extent.height <= (size_t)height &&
           extent.depth <= (size_t)depth;
}

static bool is_within_limits(struct cudaExtent extent, unsigned flags)
{
    cudaDeviceProp p;
    if (cudaGetDeviceProperties(&p, gt_sim_current_device()))
        return false;
    if (flags & cudaArrayCubemap)
        return is_at_most(extent, p.maxTextureCubemap, p.maxTextureCubemap,
                          p.maxTextureCubemapLayered[1] * CUBE_FACES);
    if (flags & cudaArrayLayered)
        return is_at_most(extent, p.maxTexture2DLayered[0], p.maxTexture2DLayered[1],
                          p.maxTexture2DLayered[2]);
    if (flags & cudaArrayTextureGather)
        return is_at_most(extent, p.maxTexture2DGather[0], p.maxTexture2DGather[1], 0);
    if (!extent.depth)
        return is_at_most(extent, p.maxTexture2D[0], p.maxTexture2D[1], 0);
    return is_at_most(extent, p.maxTexture3D[0], p.maxTexture3D[1], p.maxTexture3D[2]) ||
           is_at_most(extent, p.maxTexture3DAlt[0], p.maxTexture3DAlt[1], p.maxTexture3DAlt[2]);
}

cudaError_t cudaMalloc3DArray(cudaArray_t *array, const struct cudaChannelFormatDesc *format,
                              struct cudaExtent extent, unsigned int flags)
{
    GT_SIM_ENTER(array && format && is_valid_shape(extent, flags) &&
                 is_within_limits(extent, flags));
    GT_SIM_TRY(gt_sim_capture_check_unsafe_call());
    if (format->f >= cudaChannelFormatKindNV12 &&
        format->f <= cudaChannelFormatKindUnsignedNormalized1010102)
        gt_sim_unsupported("arrays in packed, compressed and video formats", NULL, 0);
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
        GT_SIM_TRY(gt_sim_devices_await(1U << gt_sim_handle_device(array)));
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
