#include "jit_link.h"

#include "driver/images.h"
#include "nvJitLink_handlers.h"
#include "runtime/handles.h"

#include <stdio.h>

struct nvJitLink {
    gt_cu_image image;
    const char *linked; /* NULL until it is complete */
};

static gt_sim_handle_kind link_kind = {.size = sizeof(struct nvJitLink)};

gt_cu_status gt_cu_check_jit_link(const char *name, nvJitLinkHandle handle)
{
    GT_CU_REQUIRE(gt_sim_handle_is_open(&link_kind, handle), NVJITLINK_ERROR_NULL_INPUT,
                  "%s is %p, which is not a linker, or has been destroyed", name, (void *)handle);
    return NVJITLINK_SUCCESS;
}

/* The handle is made even on failure, so that its log can be read. */
gt_cu_status gt_jit_link_create(nvJitLinkHandle *handle, uint32_t option_count,
                                const char **options)
{
    *handle = gt_sim_handle_open(&link_kind);
    for (uint32_t i = 0; options && i < option_count; i++) {
        if (options[i] && strncmp(options[i], "-arch=", strlen("-arch=")) == 0)
            return NVJITLINK_SUCCESS;
    }
    snprintf((*handle)->image.error, sizeof(*handle)->image.error, "no option is -arch=sm_NN");
    return NVJITLINK_ERROR_MISSING_ARCH;
}

gt_cu_status gt_jit_link_destroy(nvJitLinkHandle *handle)
{
    GT_CU_TRY(gt_cu_check_jit_link("*handle", *handle));
    gt_cu_image_close(&(*handle)->image);
    gt_sim_handle_close(&link_kind, *handle);
    *handle = NULL;
    return NVJITLINK_SUCCESS;
}

static gt_cu_status result_of_adding(nvJitLinkHandle handle, gt_cu_status status)
{
    GT_CU_REQUIRE(!status,
                  status == CUDA_ERROR_INVALID_PTX ? NVJITLINK_ERROR_PTX_COMPILE
                                                   : NVJITLINK_ERROR_INVALID_INPUT,
                  "its device code cannot be used: %s", handle->image.error);
    return NVJITLINK_SUCCESS;
}

gt_cu_status gt_jit_link_add_data(nvJitLinkHandle handle, nvJitLinkInputType type, const void *data,
                                  size_t size, const char *name)
{
    GT_CU_REQUIRE(type, NVJITLINK_ERROR_INVALID_INPUT, "its input has no type");
    return result_of_adding(handle, gt_cu_image_add(&handle->image, data, size, name));
}

gt_cu_status gt_jit_link_add_file(nvJitLinkHandle handle, nvJitLinkInputType type, const char *path)
{
    GT_CU_REQUIRE(type, NVJITLINK_ERROR_INVALID_INPUT, "its input has no type");
    return result_of_adding(handle, gt_cu_image_add_file(&handle->image, path));
}

gt_cu_status gt_jit_link_complete(nvJitLinkHandle handle)
{
    GT_CU_REQUIRE(!gt_cu_image_link(&handle->image), NVJITLINK_ERROR_INTERNAL,
                  "its device code cannot be linked: %s", handle->image.error);
    handle->linked = gt_cu_image_text(&handle->image);
    return NVJITLINK_SUCCESS;
}

gt_cu_status gt_jit_link_image(nvJitLinkHandle handle, void *to, size_t *size)
{
    GT_CU_REQUIRE(handle->linked, NVJITLINK_ERROR_INTERNAL, "the link has not been completed");
    return gt_cu_give_text(handle->linked, to, size);
}

gt_cu_status gt_jit_link_log(nvJitLinkHandle handle, char *to, size_t *size)
{
    return gt_cu_give_text(handle->image.error, to, size);
}
