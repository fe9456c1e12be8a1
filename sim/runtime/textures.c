#include "textures.h"

#include "allocations.h"
#include "arrays.h"
#include "handles.h"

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
    texture->resource = *resource;
    return cudaSuccess;
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *texture,
                                    const struct cudaResourceDesc *resource,
                                    const struct cudaTextureDesc *sampling,
                                    const struct cudaResourceViewDesc *view)
{
    GT_SIM_ENTER(texture && resource && sampling &&
                 (!view || resource->resType <= cudaResourceTypeMipmappedArray));
    if (view)
        gt_sim_unsupported("resource views of textures", NULL, 0);
    gt_sim_texture made = {.sampling = *sampling};
    GT_SIM_TRY(view_resource(resource, &made));
    bool is_integer = made.format.f != cudaChannelFormatKindFloat;
    bool normalizes = sampling->readMode == cudaReadModeNormalizedFloat;
    bool filters =
        sampling->filterMode == cudaFilterModeLinear && resource->resType != cudaResourceTypeLinear;
    GT_SIM_REQUIRE(!normalizes || made.format.x < 32, cudaErrorInvalidNormSetting);
    GT_SIM_REQUIRE(!filters || !is_integer || normalizes, cudaErrorInvalidFilterSetting);
    if (sampling->sRGB)
        gt_sim_unsupported("sRGB textures", NULL, 0);
    gt_sim_texture *object = gt_sim_handle_open(&texture_kind);
    *object = made;
    *texture = (uintptr_t)object;
    return cudaSuccess;
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture)
{
    GT_SIM_ENTER(!texture || gt_sim_texture_of(texture));
    if (texture)
        gt_sim_handle_close(&texture_kind, (void *)gt_sim_texture_of(texture));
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
