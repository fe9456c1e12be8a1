/* Arrays, textures and surfaces, which the two APIs describe in different terms. */
#include "cuda_handlers.h"

#include <string.h>

static const struct {
    CUarray_format format;
    int bits;
    enum cudaChannelFormatKind kind;
} formats[] = {
    {CU_AD_FORMAT_UNSIGNED_INT8, 8, cudaChannelFormatKindUnsigned},
    {CU_AD_FORMAT_UNSIGNED_INT16, 16, cudaChannelFormatKindUnsigned},
    {CU_AD_FORMAT_UNSIGNED_INT32, 32, cudaChannelFormatKindUnsigned},
    {CU_AD_FORMAT_SIGNED_INT8, 8, cudaChannelFormatKindSigned},
    {CU_AD_FORMAT_SIGNED_INT16, 16, cudaChannelFormatKindSigned},
    {CU_AD_FORMAT_SIGNED_INT32, 32, cudaChannelFormatKindSigned},
    {CU_AD_FORMAT_HALF, 16, cudaChannelFormatKindFloat},
    {CU_AD_FORMAT_FLOAT, 32, cudaChannelFormatKindFloat},
};
enum { FORMATS = sizeof formats / sizeof *formats };

static gt_cu_status to_channels(CUarray_format format, unsigned count,
                                struct cudaChannelFormatDesc *channels)
{
    if (format >= CU_AD_FORMAT_UNORM_INT_101010_2 && format <= CU_AD_FORMAT_SNORM_INT16X4)
        gt_cu_lacks("packed, block-compressed and video formats of arrays");
    size_t i = 0;
    while (i < FORMATS && formats[i].format != format)
        i++;
    GT_CU_EXPECT(i < FORMATS, "the format is %d", (int)format);
    GT_CU_EXPECT(count == 1 || count == 2 || count == 4, "there are %u channels", count);
    int bits = formats[i].bits, last = count > 2 ? bits : 0;
    *channels = cudaCreateChannelDesc(bits, count > 1 ? bits : 0, last, last, formats[i].kind);
    return CUDA_SUCCESS;
}

static void from_channels(struct cudaChannelFormatDesc channels, CUarray_format *format,
                          unsigned *count)
{
    for (size_t i = 0; i < FORMATS; i++) {
        if (formats[i].bits == channels.x && formats[i].kind == channels.f)
            *format = formats[i].format;
    }
    *count = channels.w ? 4 : channels.y ? 2 : 1;
}

static struct cudaExtent extent_of(const CUDA_ARRAY3D_DESCRIPTOR *shape)
{
    return (struct cudaExtent){shape->Width, shape->Height, shape->Depth};
}

gt_cu_status gt_cu_array_3d_create(CUarray *array, const CUDA_ARRAY3D_DESCRIPTOR *shape)
{
    struct cudaChannelFormatDesc channels;
    GT_CU_TRY(to_channels(shape->Format, shape->NumChannels, &channels));
    return (gt_cu_status)cudaMalloc3DArray((cudaArray_t *)array, &channels, extent_of(shape),
                                           shape->Flags);
}

gt_cu_status gt_cu_array_create(CUarray *array, const CUDA_ARRAY_DESCRIPTOR *shape)
{
    return gt_cu_array_3d_create(array,
                                 &(CUDA_ARRAY3D_DESCRIPTOR){shape->Width, shape->Height, 0,
                                                            shape->Format, shape->NumChannels, 0});
}

gt_cu_status gt_cu_mipmapped_array_create(CUmipmappedArray *mipmap,
                                          const CUDA_ARRAY3D_DESCRIPTOR *shape, unsigned int levels)
{
    struct cudaChannelFormatDesc channels;
    GT_CU_TRY(to_channels(shape->Format, shape->NumChannels, &channels));
    return (gt_cu_status)cudaMallocMipmappedArray((cudaMipmappedArray_t *)mipmap, &channels,
                                                  extent_of(shape), levels, shape->Flags);
}

gt_cu_status gt_cu_array_3d_get_descriptor(CUDA_ARRAY3D_DESCRIPTOR *shape, CUarray array)
{
    struct cudaChannelFormatDesc channels;
    struct cudaExtent extent;
    unsigned flags;
    GT_CU_TRY(cudaArrayGetInfo(&channels, &extent, &flags, (cudaArray_t)array));
    *shape = (CUDA_ARRAY3D_DESCRIPTOR){extent.width, extent.height, extent.depth, .Flags = flags};
    from_channels(channels, &shape->Format, &shape->NumChannels);
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_array_get_descriptor(CUDA_ARRAY_DESCRIPTOR *shape, CUarray array)
{
    CUDA_ARRAY3D_DESCRIPTOR whole;
    GT_CU_TRY(gt_cu_array_3d_get_descriptor(&whole, array));
    GT_CU_EXPECT(!whole.Depth, "the array has three dimensions");
    *shape = (CUDA_ARRAY_DESCRIPTOR){whole.Width, whole.Height, whole.Format, whole.NumChannels};
    return CUDA_SUCCESS;
}

/* Also gives the format of its elements. */
static gt_cu_status convert_resource(const CUDA_RESOURCE_DESC *from, struct cudaResourceDesc *to,
                                     struct cudaChannelFormatDesc *channels)
{
    *to = (struct cudaResourceDesc){.resType = (enum cudaResourceType)from->resType};
    cudaArray_t array = (cudaArray_t)from->res.array.hArray;
    switch (from->resType) {
    case CU_RESOURCE_TYPE_MIPMAPPED_ARRAY:
        to->res.mipmap.mipmap = (cudaMipmappedArray_t)from->res.mipmap.hMipmappedArray;
        GT_CU_TRY(cudaGetMipmappedArrayLevel(&array, to->res.mipmap.mipmap, 0));
        return (gt_cu_status)cudaGetChannelDesc(channels, array);
    case CU_RESOURCE_TYPE_ARRAY:
        to->res.array.array = array;
        return (gt_cu_status)cudaGetChannelDesc(channels, array);
    case CU_RESOURCE_TYPE_PITCH2D:
        to->res.pitch2D.height = from->res.pitch2D.height;
        to->res.pitch2D.pitchInBytes = from->res.pitch2D.pitchInBytes;
        /* The rest of it lies as a linear resource does. */
        __attribute__((fallthrough));
    case CU_RESOURCE_TYPE_LINEAR:
        GT_CU_TRY(to_channels(from->res.linear.format, from->res.linear.numChannels, channels));
        to->res.linear.devPtr = gt_cu_pointer(from->res.linear.devPtr);
        to->res.linear.desc = *channels;
        to->res.linear.sizeInBytes = from->res.linear.sizeInBytes;
        return CUDA_SUCCESS;
    }
    return CUDA_ERROR_INVALID_VALUE;
}

/* Integers of under 32 bits are read as floats unless the flags say otherwise. */
static bool can_normalize(struct cudaChannelFormatDesc channels,
                          const CUDA_RESOURCE_VIEW_DESC *view)
{
    if (view && view->format)
        return view->format < CU_RES_VIEW_FORMAT_UINT_1X32;
    return channels.f != cudaChannelFormatKindFloat && channels.x < 32;
}

gt_cu_status gt_cu_tex_object_create(CUtexObject *texture, const CUDA_RESOURCE_DESC *resource,
                                     const CUDA_TEXTURE_DESC *sampling,
                                     const CUDA_RESOURCE_VIEW_DESC *view)
{
    struct cudaResourceDesc converted;
    struct cudaChannelFormatDesc channels;
    GT_CU_TRY(convert_resource(resource, &converted, &channels));
    unsigned flags = sampling->flags;
    struct cudaTextureDesc how = {
        .filterMode = (enum cudaTextureFilterMode)sampling->filterMode,
        .readMode = can_normalize(channels, view) && !(flags & CU_TRSF_READ_AS_INTEGER)
                        ? cudaReadModeNormalizedFloat
                        : cudaReadModeElementType,
        .sRGB = !!(flags & CU_TRSF_SRGB),
        .normalizedCoords = !!(flags & CU_TRSF_NORMALIZED_COORDINATES),
        .maxAnisotropy = sampling->maxAnisotropy,
        .mipmapFilterMode = (enum cudaTextureFilterMode)sampling->mipmapFilterMode,
        .mipmapLevelBias = sampling->mipmapLevelBias,
        .minMipmapLevelClamp = sampling->minMipmapLevelClamp,
        .maxMipmapLevelClamp = sampling->maxMipmapLevelClamp,
        .disableTrilinearOptimization = !!(flags & CU_TRSF_DISABLE_TRILINEAR_OPTIMIZATION),
        .seamlessCubemap = !!(flags & CU_TRSF_SEAMLESS_CUBEMAP),
    };
    memcpy(how.addressMode, sampling->addressMode, sizeof how.addressMode);
    memcpy(how.borderColor, sampling->borderColor, sizeof how.borderColor);
    return (gt_cu_status)cudaCreateTextureObject(texture, &converted, &how,
                                                 (const struct cudaResourceViewDesc *)view);
}

gt_cu_status gt_cu_surf_object_create(CUsurfObject *surface, const CUDA_RESOURCE_DESC *resource)
{
    struct cudaResourceDesc converted;
    struct cudaChannelFormatDesc channels;
    GT_CU_TRY(convert_resource(resource, &converted, &channels));
    return (gt_cu_status)cudaCreateSurfaceObject(surface, &converted);
}

gt_cu_status gt_cu_tex_object_get_resource_desc(CUDA_RESOURCE_DESC *resource, CUtexObject texture)
{
    struct cudaResourceDesc from;
    GT_CU_TRY(cudaGetTextureObjectResourceDesc(&from, texture));
    *resource = (CUDA_RESOURCE_DESC){.resType = (CUresourcetype)from.resType};
    resource->res.array.hArray = (CUarray)from.res.array.array; /* or the mipmap, or the address */
    if (from.resType < cudaResourceTypeLinear)
        return CUDA_SUCCESS;
    from_channels(from.res.linear.desc, &resource->res.linear.format,
                  &resource->res.linear.numChannels);
    resource->res.linear.sizeInBytes = from.res.linear.sizeInBytes;
    if (from.resType == cudaResourceTypePitch2D) {
        resource->res.pitch2D.height = from.res.pitch2D.height;
        resource->res.pitch2D.pitchInBytes = from.res.pitch2D.pitchInBytes;
    }
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_tex_object_get_texture_desc(CUDA_TEXTURE_DESC *sampling, CUtexObject texture)
{
    struct cudaTextureDesc how;
    GT_CU_TRY(cudaGetTextureObjectTextureDesc(&how, texture));
    *sampling = (CUDA_TEXTURE_DESC){
        .filterMode = (CUfilter_mode)how.filterMode,
        .flags = (how.readMode == cudaReadModeElementType ? CU_TRSF_READ_AS_INTEGER : 0) |
                 (how.sRGB ? CU_TRSF_SRGB : 0) |
                 (how.normalizedCoords ? CU_TRSF_NORMALIZED_COORDINATES : 0) |
                 (how.disableTrilinearOptimization ? CU_TRSF_DISABLE_TRILINEAR_OPTIMIZATION : 0) |
                 (how.seamlessCubemap ? CU_TRSF_SEAMLESS_CUBEMAP : 0),
        .maxAnisotropy = how.maxAnisotropy,
        .mipmapFilterMode = (CUfilter_mode)how.mipmapFilterMode,
        .mipmapLevelBias = how.mipmapLevelBias,
        .minMipmapLevelClamp = how.minMipmapLevelClamp,
        .maxMipmapLevelClamp = how.maxMipmapLevelClamp,
    };
    memcpy(sampling->addressMode, how.addressMode, sizeof how.addressMode);
    memcpy(sampling->borderColor, how.borderColor, sizeof how.borderColor);
    return CUDA_SUCCESS;
}
