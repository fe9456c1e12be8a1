#include "textures.h"

#include "arrays.h"
#include "handles.h"

enum { PITCH_ALIGNMENT = 32 };

static gt_sim_handle_kind texture_kind = {.size = sizeof(gt_sim_texture)};

const gt_sim_texture *gt_sim_texture_of(unsigned long long handle)
{
    const void *object = (const void *)(uintptr_t)handle;
    return gt_sim_handle_is_open(&texture_kind, object) ? object : NULL;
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
        texture->box =
            (gt_sim_box){resource->res.pitch2D.devPtr, resource->res.pitch2D.pitchInBytes, 0};
        texture->format = resource->res.pitch2D.desc;
        extent = (struct cudaExtent){resource->res.pitch2D.width, resource->res.pitch2D.height, 0};
        GT_SIM_REQUIRE(texture->box.pitch % PITCH_ALIGNMENT == 0, cudaErrorInvalidValue);
    }
    GT_SIM_REQUIRE(texture->box.start, cudaErrorInvalidValue);
    texture->element_size = gt_sim_format_size(&texture->format);
    GT_SIM_REQUIRE(texture->element_size, cudaErrorInvalidChannelDescriptor);
    if (resource->resType == cudaResourceTypeLinear)
        extent.width = resource->res.linear.sizeInBytes / texture->element_size;
    GT_SIM_REQUIRE(extent.width, cudaErrorInvalidValue);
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
    GT_SIM_ENTER(texture && resource && sampling);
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
