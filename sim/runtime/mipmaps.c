#include "mipmaps.h"

#include "handles.h"

static gt_sim_handle_kind mipmap_kind = {sizeof(struct cudaMipmappedArray), .in_context = true};

bool gt_sim_mipmap_is_open(cudaMipmappedArray_const_t mipmap)
{
    return gt_sim_handle_is_open(&mipmap_kind, mipmap);
}

static size_t halved(size_t size)
{
    return size > 1 ? size / 2 : size;
}

/* Returns false after the last level. Layers and a cube's faces stay as they are. */
static bool shrink(struct cudaExtent *extent, unsigned flags)
{
    bool has_depth = !(flags & (cudaArrayLayered | cudaArrayCubemap));
    bool can = extent->width > 1 || extent->height > 1 || (has_depth && extent->depth > 1);
    *extent = (struct cudaExtent){halved(extent->width), halved(extent->height),
                                  has_depth ? halved(extent->depth) : extent->depth};
    return can;
}

cudaError_t cudaMallocMipmappedArray(cudaMipmappedArray_t *mipmap,
                                     const struct cudaChannelFormatDesc *format,
                                     struct cudaExtent extent, unsigned int levels,
                                     unsigned int flags)
{
    GT_SIM_ENTER(mipmap);
    cudaMipmappedArray_t made = gt_sim_handle_open(&mipmap_kind);
    do {
        cudaError_t error = cudaMalloc3DArray(&made->levels[made->count], format, extent, flags);
        if (error) {
            cudaFreeMipmappedArray(made);
            return error;
        }
    } while (++made->count < levels && made->count < GT_SIM_MAX_LEVELS && shrink(&extent, flags));
    *mipmap = made;
    return cudaSuccess;
}

cudaError_t cudaGetMipmappedArrayLevel(cudaArray_t *array, cudaMipmappedArray_const_t mipmap,
                                       unsigned int level)
{
    GT_SIM_ENTER(array);
    GT_SIM_REQUIRE(gt_sim_mipmap_is_open(mipmap), cudaErrorInvalidResourceHandle);
    GT_SIM_REQUIRE(level < mipmap->count, cudaErrorInvalidValue);
    *array = mipmap->levels[level];
    return cudaSuccess;
}

cudaError_t cudaFreeMipmappedArray(cudaMipmappedArray_t mipmap)
{
    GT_SIM_ENTER(!mipmap || gt_sim_mipmap_is_open(mipmap));
    if (!mipmap)
        return cudaSuccess;
    for (; mipmap->count; mipmap->count--)
        GT_SIM_TRY(cudaFreeArray(mipmap->levels[mipmap->count - 1]));
    gt_sim_handle_close(&mipmap_kind, mipmap);
    return cudaSuccess;
}
