#include "registration.h"

#include "core/report.h"
#include "gputest/abi.h"
#include "kernels.h"
#include "modules.h"
#include "runtime/functions.h"
#include "runtime/launch.h"
#include "runtime/symbols.h"
#include "syntax/names.h"

typedef struct {
    int magic, version;
    const void *image;
} image_wrapper;

typedef struct {
    void *shadow;
    const char *name;
    size_t size;
} host_variable;

typedef struct {
    gt_ptx_loaded *loaded;
    const char *failure; /* if it is not loaded: why its kernels cannot run */
    host_variable *variables;
    size_t variable_count;
    gt_ptx_pool pool;
} registration;

/* A module that cannot run stops nothing until one of its kernels is launched. */
void **__cudaRegisterFatBinary(const void *wrapper)
{
    const char *image = ((const image_wrapper *)wrapper)->image;
    registration *r = gt_sim_alloc(sizeof *r);
    gt_ptx_error error;
    r->failure = gt_ptx_refusal(image);
    if (!r->failure && !(r->loaded = gt_ptx_load_module(image, &error)))
        r->failure = gt_ptx_pool_format(&r->pool, "malformed PTX at its line %u, column %u: %s",
                                        error.at.line, error.at.column, error.message);
    return (void **)r;
}

/* The module stays, since destructors that run later may still launch its kernels. */
void __cudaUnregisterFatBinary(void **handle)
{
    (void)handle;
}

int __cudaRegisterFunction(void **handle, const void *stub, const char *device_function,
                           const char *name, int thread_limit, void *thread, void *block,
                           void *threads, void *blocks, int *warp_size)
{
    (void)device_function, (void)thread_limit, (void)thread, (void)block, (void)threads;
    (void)blocks, (void)warp_size;
    registration *r = (registration *)handle;
    if (r->loaded) {
        gt_ptx_find_kernel(r->loaded, name, stub);
    } else {
        const char *kept = gt_ptx_pool_text(&r->pool, name, strlen(name));
        gt_sim_function_bind(stub,
                             gt_ptx_kernel_refused(gt_ptx_plain_name(&r->pool, kept), r->failure));
    }
    return 0;
}

void __cudaRegisterVar(void **handle, void *shadow, const char *device_address, const char *name,
                       int is_extern, size_t size, int is_constant, int is_global)
{
    (void)device_address, (void)is_constant, (void)is_global;
    registration *r = (registration *)handle;
    if (is_extern)
        return;
    if (r->loaded)
        gt_ptx_share_if_managed(r->loaded, name, shadow, size);
    *GT_PTX_PUSH(&r->pool, r->variables, r->variable_count) = (host_variable){shadow, name, size};
}

/* One that the device code lacks still has storage, for the host to copy to. */
static void *storage_of(const registration *r, const host_variable *variable)
{
    size_t defined_size;
    void *storage =
        r->loaded ? gt_ptx_find_variable(r->loaded, variable->name, &defined_size) : NULL;
    if (!storage) {
        storage = gt_sim_alloc(variable->size);
        gt_sim_add_variable(storage, variable->size, 0);
    }
    return storage;
}

/* Not before now, since one variable's initialiser may hold the address of a later, managed one. */
void __cudaRegisterFatBinaryEnd(void **handle)
{
    const registration *r = (registration *)handle;
    for (size_t i = 0; i < r->variable_count; i++)
        gt_sim_symbol_bind(r->variables[i].shadow, storage_of(r, &r->variables[i]));
}

cudaError_t __cudaGetKernel(const void **kernel, const void *stub)
{
    *kernel = stub;
    return cudaSuccess;
}

cudaError_t __cudaLaunchKernel(const void *kernel, dim3 blocks, dim3 threads, void **arguments,
                               size_t shared, cudaStream_t stream)
{
    return cudaLaunchKernel(kernel, blocks, threads, arguments, shared, stream);
}

unsigned __cudaPushCallConfiguration(dim3 blocks, dim3 threads, size_t shared, cudaStream_t stream)
{
    gt_sim_configure(blocks, threads, shared, stream);
    return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3 *blocks, dim3 *threads, size_t *shared,
                                       cudaStream_t *stream)
{
    return gt_sim_take_configuration(blocks, threads, shared, stream);
}
