#include "modules.h"

#include "cuda_handlers.h"
#include "host/kernels.h"
#include "host/modules.h"
#include "runtime/allocations.h"
#include "runtime/functions.h"
#include "runtime/handles.h"

#include <stdio.h>

struct CUmod_st {
    unsigned scope;
    gt_ptx_loaded **parts;
    size_t part_count;
    CUfunction *functions;
    size_t function_count;
};

static gt_sim_handle_kind module_kind = {sizeof(struct CUmod_st), .in_context = true};
static gt_sim_handle_kind library_kind = {.size = sizeof(struct CUmod_st)};

/* Findings point into a module's code, so nothing of it is ever freed. Use these under the lock. */
static gt_ptx_pool pool;
static gt_ptx_map functions, names;

static bool is_library(const void *handle)
{
    return gt_sim_handle_is_open(&library_kind, handle);
}

static bool is_open(CUmodule module)
{
    return is_library(module) || gt_sim_handle_is_open(&module_kind, module);
}

gt_cu_status gt_cu_check_module(const char *name, CUmodule module)
{
    GT_CU_REQUIRE(is_open(module), CUDA_ERROR_INVALID_HANDLE,
                  "%s is %p, which is not a module, or has been unloaded", name, (void *)module);
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_check_library(const char *name, CUlibrary library)
{
    GT_CU_REQUIRE(is_library(library), CUDA_ERROR_INVALID_HANDLE,
                  "%s is %p, which is not a library, or has been unloaded", name, (void *)library);
    return CUDA_SUCCESS;
}

gt_cu_function *gt_cu_function_of(CUfunction function)
{
    gt_sim_lock();
    gt_cu_function *found = gt_ptx_map_find(&functions, gt_ptx_number_key((uintptr_t)function));
    gt_sim_unlock();
    bool is_stale =
        found && found->module && (!is_open(found->module) || found->module->scope != found->scope);
    return is_stale ? NULL : found;
}

gt_cu_status gt_cu_check_function(const char *name, CUfunction function)
{
    GT_CU_REQUIRE(gt_cu_function_of(function), CUDA_ERROR_INVALID_HANDLE,
                  "%s is %p, which is not a kernel, or its module has been unloaded", name,
                  (void *)function);
    return CUDA_SUCCESS;
}

CUcontext gt_cu_function_context(const gt_cu_function *function)
{
    bool is_bound = function->module && !is_library(function->module);
    return is_bound ? gt_sim_handle_context(function->module) : NULL;
}

/* Programs compare the names of two modules' functions by their addresses. */
static const char *interned(const char *name)
{
    if (!gt_ptx_map_find(&names, gt_ptx_name_key(name, 0)))
        gt_ptx_map_set(&names, &pool, gt_ptx_name_key(name, 0), (void *)name);
    return gt_ptx_map_find(&names, gt_ptx_name_key(name, 0));
}

static void add_function(const void *handle, gt_cu_function function)
{
    gt_cu_function *kept = GT_PTX_NEW(&pool, gt_cu_function, 1);
    *kept = function;
    gt_ptx_map_set(&functions, &pool, gt_ptx_number_key((uintptr_t)handle), kept);
}

gt_cu_status gt_cu_adopt_function(const void *symbol)
{
    if (gt_cu_function_of((CUfunction)symbol))
        return CUDA_SUCCESS;
    gt_sim_function known = gt_sim_function_find(symbol);
    GT_CU_REQUIRE(known.kernel || known.caller, cudaErrorInvalidDeviceFunction,
                  "%p is not a kernel", symbol);
    gt_sim_lock();
    add_function(
        symbol, (gt_cu_function){.name = known.kernel ? gt_ptx_kernel_symbol(known.kernel) : NULL});
    gt_sim_unlock();
    return CUDA_SUCCESS;
}

static void add_part(CUmodule module, gt_ptx_module *syntax)
{
    syntax->link_scope = module->scope;
    gt_ptx_loaded *loaded = gt_ptx_load_parsed(syntax);
    gt_sim_lock();
    *GT_PTX_PUSH(&pool, module->parts, module->part_count) = loaded;
    for (size_t i = 0; i < syntax->symbol_count; i++) {
        const char *name = syntax->symbols[i]->name;
        const gt_sim_kernel *kernel = gt_ptx_find_kernel(loaded, name, NULL);
        if (!kernel)
            continue;
        add_function(kernel, (gt_cu_function){interned(name), module, .scope = module->scope});
        *GT_PTX_PUSH(&pool, module->functions, module->function_count) = (CUfunction)kernel;
    }
    gt_sim_unlock();
}

static gt_cu_status load_parts(CUmodule module, gt_cu_image *image)
{
    static _Atomic unsigned last_scope;
    GT_CU_TRY(gt_cu_image_link(image));
    module->scope = ++last_scope;
    for (size_t i = 0; i < image->count; i++) {
        add_part(module, image->parts[i].module);
        image->parts[i].module = NULL;
    }
    for (size_t i = 0; i < image->count; i++) {
        gt_ptx_error error;
        if (!gt_ptx_check_module(module->parts[i], &error))
            return gt_cu_image_fail_at(image, &image->parts[i], &error);
    }
    return CUDA_SUCCESS;
}

static gt_cu_status load(gt_sim_handle_kind *kind, CUmodule *result, const void *data,
                         const char *path, gt_cu_jit jit)
{
    GT_CU_TRY(gt_sim_start());
    GT_CU_TRY(gt_cu_jit_check(jit));
    gt_cu_image image = {0};
    CUmodule module = gt_sim_handle_open(kind);
    gt_cu_status status =
        path ? gt_cu_image_add_file(&image, path) : gt_cu_image_add(&image, data, SIZE_MAX, NULL);
    status = gt_cu_jit_finish(jit, &image, status ? status : load_parts(module, &image));
    gt_cu_image_close(&image);
    if (status)
        gt_sim_handle_close(kind, module);
    else
        *result = module;
    return status;
}

gt_cu_status gt_cu_module_load(CUmodule *module, const char *path)
{
    return load(&module_kind, module, NULL, path, (gt_cu_jit){0});
}

gt_cu_status gt_cu_module_load_data_ex(CUmodule *module, const void *image,
                                       unsigned int option_count, CUjit_option *options,
                                       void **values)
{
    return load(&module_kind, module, image, NULL, (gt_cu_jit){option_count, options, values});
}

gt_cu_status gt_cu_library_load(CUlibrary *library, const void *image, const char *path,
                                gt_cu_jit jit)
{
    CUmodule module;
    GT_CU_TRY(load(&library_kind, &module, image, path, jit));
    *library = (CUlibrary)module;
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_module_unload(CUmodule module)
{
    GT_CU_REQUIRE(!is_library(module), CUDA_ERROR_NOT_PERMITTED, "the module is a library's");
    gt_sim_handle_close(&module_kind, module);
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_library_unload(CUlibrary library)
{
    gt_sim_handle_close(&library_kind, library);
    return CUDA_SUCCESS;
}

/* Programs look for names that may be absent, so only a likely mistake is explained. */
static gt_cu_status not_found(CUmodule module, const char *name)
{
    for (size_t i = 0; i < module->function_count; i++) {
        const char *plain = ((const gt_sim_kernel *)module->functions[i])->name;
        GT_CU_REQUIRE(strcmp(plain, name) != 0, CUDA_ERROR_NOT_FOUND,
                      "the symbol of '%s' is '%s'; declare the kernel extern \"C\"", name,
                      gt_cu_function_of(module->functions[i])->name);
    }
    return CUDA_ERROR_NOT_FOUND;
}

gt_cu_status gt_cu_module_get_function(CUfunction *function, CUmodule module, const char *name)
{
    for (size_t i = 0; i < module->part_count; i++) {
        const gt_sim_kernel *kernel = gt_ptx_find_kernel(module->parts[i], name, NULL);
        if (kernel) {
            *function = (CUfunction)kernel;
            return CUDA_SUCCESS;
        }
    }
    return not_found(module, name);
}

gt_cu_status gt_cu_module_get_function_count(unsigned int *count, CUmodule module)
{
    *count = (unsigned)module->function_count;
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_module_enumerate_functions(CUfunction *list, unsigned int count, CUmodule module)
{
    for (size_t i = 0; i < count && i < module->function_count; i++)
        list[i] = module->functions[i];
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_module_get_global(CUdeviceptr *address, size_t *size, CUmodule module,
                                     const char *name)
{
    GT_CU_EXPECT(address || size, "both of its results are NULL");
    char if_static[256]; /* clang mangles such a name, and nvcc does not */
    snprintf(if_static, sizeof if_static, "_ZL%zu%s", strlen(name), name);
    for (size_t i = 0; i < module->part_count; i++) {
        size_t bytes;
        void *start = gt_ptx_find_variable(module->parts[i], name, &bytes);
        if (!start)
            start = gt_ptx_find_variable(module->parts[i], if_static, &bytes);
        if (start && address)
            *address = (uintptr_t)start;
        if (start && size)
            *size = bytes;
        if (start)
            return CUDA_SUCCESS;
    }
    return CUDA_ERROR_NOT_FOUND;
}

gt_cu_status gt_cu_library_get_managed(CUdeviceptr *address, size_t *size, CUlibrary library,
                                       const char *name)
{
    CUdeviceptr start = 0;
    gt_sim_allocation found;
    GT_CU_TRY(gt_cu_module_get_global(&start, NULL, (CUmodule)library, name));
    GT_CU_REQUIRE(gt_sim_allocations_find(gt_cu_pointer(start), &found) &&
                      found.kind == GT_SIM_MANAGED_VARIABLE,
                  CUDA_ERROR_NOT_FOUND, "'%s' is not __managed__", name);
    return gt_cu_module_get_global(address, size, (CUmodule)library, name);
}
