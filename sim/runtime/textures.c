#include "textures.h"

#include "allocations.h"
#include "core/report.h"
#include "handles.h"
#include "mipmaps.h"

#include <stdlib.h>

enum { CUBE_FACES = 6 };

static gt_sim_handle_kind texture_kind = {.size = sizeof(gt_sim_texture), .in_context = true};

const gt_sim_texture *gt_sim_texture_of(unsigned long long handle)
{
    const void *object = (const void *)(uintptr_t)handle;
    return gt_sim_handle_is_open(&texture_kind, object) ? object : NULL;
}

/* Alignment is measured from the start of the allocation, which CUDA aligns for textures. */
static bool is_valid_linear_memory(const gt_sim_texture *texture, struct cudaExtent extent,
                                   bool pitched)
{
    cudaDeviceProp p;
    gt_sim_allocation found;
    if (cudaGetDeviceProperties(&p, gt_sim_current_device()) ||
        !gt_sim_allocations_find(texture->box.start, &found))
        return false;
    if (found.kind < GT_SIM_REGISTERED_MEMORY &&
        (size_t)(texture->box.start - found.start) % p.textureAlignment)
        return false;
    if (!pitched)
        return extent.width <= (size_t)p.maxTexture1DLinear;
    size_t pitch = texture->box.pitch;
    return extent.width <= (size_t)p.maxTexture2DLinear[0] &&
           extent.height <= (size_t)p.maxTexture2DLinear[1] &&
           pitch <= (size_t)p.maxTexture2DLinear[2] && pitch % p.texturePitchAlignment == 0 &&
           extent.width * texture->element_size <= pitch;
}

static cudaError_t view_resource(const struct cudaResourceDesc *resource, gt_sim_texture *texture)
{
    struct cudaExtent extent = {0};
    if (resource->resType == cudaResourceTypeArray) {
        GT_SIM_REQUIRE(gt_sim_array_is_open(resource->res.array.array),
                       cudaErrorInvalidResourceHandle);
        texture->box = resource->res.array.array->box;
        texture->format = resource->res.array.array->format;
        extent = resource->res.array.array->extent;
    } else if (resource->resType == cudaResourceTypeLinear) {
        texture->box.start = resource->res.linear.devPtr;
        texture->format = resource->res.linear.desc;
    } else if (resource->resType == cudaResourceTypePitch2D) {
        texture->box = (gt_sim_box){resource->res.pitch2D.devPtr,
                                    resource->res.pitch2D.pitchInBytes, .slice_pitch = 0};
        texture->format = resource->res.pitch2D.desc;
        extent = (struct cudaExtent){resource->res.pitch2D.width, resource->res.pitch2D.height, 0};
    }
    GT_SIM_REQUIRE(texture->box.start, cudaErrorInvalidValue);
    texture->element_size = gt_sim_format_size(&texture->format);
    GT_SIM_REQUIRE(texture->element_size, cudaErrorInvalidChannelDescriptor);
    if (resource->resType == cudaResourceTypeLinear)
        extent.width = resource->res.linear.sizeInBytes / texture->element_size;
    GT_SIM_REQUIRE(extent.width, cudaErrorInvalidValue);
    GT_SIM_REQUIRE(
        resource->resType == cudaResourceTypeArray ||
            is_valid_linear_memory(texture, extent, resource->resType == cudaResourceTypePitch2D),
        cudaErrorInvalidValue);
    texture->size[0] = (long)extent.width;
    texture->size[1] = extent.height ? (long)extent.height : 1;
    texture->size[2] = extent.depth ? (long)extent.depth : 1;
    return cudaSuccess;
}

/* The formats of views come in threes, for one, two and four channels. */
static struct cudaChannelFormatDesc format_of_view(enum cudaResourceViewFormat format)
{
    static const int sizes[] = {8, 8, 16, 16, 32, 32, 16, 32};
    unsigned type = (format - 1) / 3, channels = 1U << (format - 1) % 3;
    int bits = sizes[type];
    return (struct cudaChannelFormatDesc){
        bits, channels > 1 ? bits : 0, channels > 2 ? bits : 0, channels > 2 ? bits : 0,
        format >= cudaResViewFormatHalf1 ? cudaChannelFormatKindFloat
        : type % 2                       ? cudaChannelFormatKindSigned
                                         : cudaChannelFormatKindUnsigned};
}

static cudaError_t apply_view(gt_sim_texture *texture, unsigned array_flags)
{
    const struct cudaResourceViewDesc *view = &texture->view;
    GT_SIM_REQUIRE((unsigned)view->format <= cudaResViewFormatUnsignedBlockCompressed7,
                   cudaErrorInvalidValue);
    if (view->format > cudaResViewFormatFloat4)
        gt_sim_unsupported("block-compressed textures", NULL, 0);
    if (view->format)
        texture->format = format_of_view(view->format);
    GT_SIM_REQUIRE(gt_sim_format_size(&texture->format) == texture->element_size,
                   cudaErrorInvalidValue);
    long faces = array_flags & cudaArrayCubemap ? CUBE_FACES : 1;
    long layers = array_flags & cudaArrayLayered ? texture->size[2] / faces : 1;
    GT_SIM_REQUIRE(view->firstLayer <= view->lastLayer && (long long)view->lastLayer < layers,
                   cudaErrorInvalidValue);
    if (array_flags & cudaArrayLayered) {
        texture->box.start += (size_t)(view->firstLayer * faces) * texture->box.slice_pitch;
        texture->size[2] = (view->lastLayer - view->firstLayer + 1) * faces;
    }
    return cudaSuccess;
}

static cudaError_t view_level(cudaArray_t array, gt_sim_texture *texture)
{
    GT_SIM_TRY(view_resource(&(struct cudaResourceDesc){.res.array = {array}}, texture));
    return texture->has_view ? apply_view(texture, array->flags) : cudaSuccess;
}

/* An array is a mipmap of one level. */
static cudaError_t view_levels(struct cudaMipmappedArray mipmap, gt_sim_texture *texture)
{
    const struct cudaResourceViewDesc *view = &texture->view;
    unsigned first = view->firstMipmapLevel;
    unsigned last = texture->has_view ? view->lastMipmapLevel : mipmap.count - 1;
    gt_sim_texture smaller[GT_SIM_MAX_LEVELS];
    GT_SIM_REQUIRE(first <= last && last < mipmap.count, cudaErrorInvalidValue);
    GT_SIM_TRY(view_level(mipmap.levels[first], texture));
    for (unsigned i = 0; i < last - first; i++) {
        smaller[i] = *texture;
        GT_SIM_TRY(view_level(mipmap.levels[first + 1 + i], &smaller[i]));
    }
    texture->smaller_count = last - first;
    if (last > first)
        texture->smaller = gt_sim_duplicate(smaller, (last - first) * sizeof *smaller);
    return cudaSuccess;
}

static cudaError_t view_all(gt_sim_texture *texture)
{
    const struct cudaResourceDesc *resource = &texture->resource;
    if (resource->resType == cudaResourceTypeArray)
        return view_levels((struct cudaMipmappedArray){{resource->res.array.array}, 1}, texture);
    if (resource->resType != cudaResourceTypeMipmappedArray)
        return view_resource(resource, texture);
    GT_SIM_REQUIRE(gt_sim_mipmap_is_open(resource->res.mipmap.mipmap),
                   cudaErrorInvalidResourceHandle);
    return view_levels(*resource->res.mipmap.mipmap, texture);
}

static cudaError_t check_sampling(const gt_sim_texture *texture)
{
    const struct cudaTextureDesc *sampling = &texture->sampling;
    bool is_integer = texture->format.f != cudaChannelFormatKindFloat;
    bool normalizes = sampling->readMode == cudaReadModeNormalizedFloat;
    bool filters = sampling->filterMode == cudaFilterModeLinear &&
                   texture->resource.resType != cudaResourceTypeLinear;
    GT_SIM_REQUIRE(!normalizes || texture->format.x < 32, cudaErrorInvalidNormSetting);
    GT_SIM_REQUIRE(!filters || !is_integer || normalizes, cudaErrorInvalidFilterSetting);
    return cudaSuccess;
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *texture,
                                    const struct cudaResourceDesc *resource,
                                    const struct cudaTextureDesc *sampling,
                                    const struct cudaResourceViewDesc *view)
{
    GT_SIM_ENTER(texture && resource && sampling &&
                 (!view || resource->resType <= cudaResourceTypeMipmappedArray));
    gt_sim_texture made = {*resource, *sampling, .has_view = view};
    if (view)
        made.view = *view;
    GT_SIM_TRY(view_all(&made));
    cudaError_t error = check_sampling(&made);
    if (error) {
        free(made.smaller);
        return error;
    }
    gt_sim_texture *object = gt_sim_handle_open(&texture_kind);
    *object = made;
    *texture = (uintptr_t)object;
    return cudaSuccess;
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture)
{
    GT_SIM_ENTER(!texture || gt_sim_texture_of(texture));
    if (texture) {
        free(gt_sim_texture_of(texture)->smaller);
        gt_sim_handle_close(&texture_kind, (void *)gt_sim_texture_of(texture));
    }
    return cudaSuccess;
}

cudaError_t cudaGetTextureObjectResourceDesc(struct cudaResourceDesc *resource,
                                             cudaTextureObject_t texture)
{
    GT_SIM_ENTER(resource && gt_sim_texture_of(texture));
    *resource = gt_sim_texture_of(texture)->resource;
    return cudaSuccess;
}

cudaError_t cudaGetTextureObjectTextureDesc(struct cudaTextureDesc *sampling,
                                            cudaTextureObject_t texture)
{
    GT_SIM_ENTER(sampling && gt_sim_texture_of(texture));
    *sampling = gt_sim_texture_of(texture)->sampling;
    return cudaSuccess;
}

cudaError_t cudaGetTextureObjectResourceViewDesc(struct cudaResourceViewDesc *view,
                                                 cudaTextureObject_t texture)
{
    GT_SIM_ENTER(view && gt_sim_texture_of(texture) && gt_sim_texture_of(texture)->has_view);
    *view = gt_sim_texture_of(texture)->view;
    return cudaSuccess;
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *surface,
                                    const struct cudaResourceDesc *resource)
{
    GT_SIM_ENTER(resource && resource->resType == cudaResourceTypeArray);
    return cudaCreateTextureObject(surface, resource, &(struct cudaTextureDesc){0}, NULL);
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t surface)
{
    return cudaDestroyTextureObject(surface);
}

cudaError_t cudaGetSurfaceObjectResourceDesc(struct cudaResourceDesc *resource,
                                             cudaSurfaceObject_t surface)
{
    return cudaGetTextureObjectResourceDesc(resource, surface);
}
