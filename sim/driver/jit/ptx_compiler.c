#include "ptx_compiler.h"

#include "driver/images.h"
#include "nvPTXCompiler_handlers.h"
#include "runtime/handles.h"

struct nvPTXCompiler {
    gt_cu_image image;
    bool has_parsed, has_compiled;
};

static gt_sim_handle_kind compiler_kind = {.size = sizeof(struct nvPTXCompiler)};

gt_cu_status gt_cu_check_ptx_compiler(const char *name, nvPTXCompilerHandle handle)
{
    GT_CU_REQUIRE(gt_sim_handle_is_open(&compiler_kind, handle),
                  NVPTXCOMPILE_ERROR_INVALID_COMPILER_HANDLE,
                  "%s is %p, which is not a compiler, or has been destroyed", name, (void *)handle);
    return NVPTXCOMPILE_SUCCESS;
}

gt_cu_status gt_ptx_compiler_create(nvPTXCompilerHandle *handle, size_t size, const char *ptx)
{
    *handle = gt_sim_handle_open(&compiler_kind);
    (*handle)->has_parsed = !gt_cu_image_add(&(*handle)->image, ptx, size, NULL);
    return NVPTXCOMPILE_SUCCESS;
}

gt_cu_status gt_ptx_compiler_destroy(nvPTXCompilerHandle *handle)
{
    GT_CU_TRY(gt_cu_check_ptx_compiler("*handle", *handle));
    gt_cu_image_close(&(*handle)->image);
    gt_sim_handle_close(&compiler_kind, *handle);
    *handle = NULL;
    return NVPTXCOMPILE_SUCCESS;
}

gt_cu_status gt_ptx_compiler_compile(nvPTXCompilerHandle handle, int option_count,
                                     const char *const *options)
{
    bool links = true;
    for (int i = 0; options && i < option_count; i++)
        links &= !options[i] ||
                 (strcmp(options[i], "-c") != 0 && strcmp(options[i], "--compile-only") != 0);
    handle->has_compiled = handle->has_parsed && !(links && gt_cu_image_link(&handle->image));
    return handle->has_compiled ? NVPTXCOMPILE_SUCCESS : NVPTXCOMPILE_ERROR_COMPILATION_FAILURE;
}

gt_cu_status gt_ptx_compiler_image(nvPTXCompilerHandle handle, void *to, size_t *size)
{
    GT_CU_REQUIRE(handle->has_compiled, NVPTXCOMPILE_ERROR_COMPILER_INVOCATION_INCOMPLETE,
                  "the program has not been compiled");
    return gt_cu_give_text(gt_cu_image_text(&handle->image), to, size);
}

/* Its size leaves out the NUL. */
gt_cu_status gt_ptx_compiler_log(nvPTXCompilerHandle handle, char *to, size_t *size)
{
    if (size)
        *size = strlen(handle->image.error);
    return gt_cu_give_text(handle->image.error, to, NULL);
}
