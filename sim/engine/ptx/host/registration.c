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
    gt_ptx_loaded *loaded;
    const char *failure; /* if it is not loaded: why its kernels cannot run */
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

void __cudaRegisterFatBinaryEnd(void **handle)
{
    (void)handle;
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

/* One that the device code lacks still has storage, for the host to copy to. */
static void *storage_of(const registration *r, const char *name, size_t size, unsigned flags)
{
    size_t defined_size;
    void *storage = r->loaded ? gt_ptx_find_variable(r->loaded, name, &defined_size) : NULL;
    if (!storage) {
        storage = gt_sim_alloc(size);
        gt_sim_add_variable(storage, size, flags);
    }
    return storage;
}

void __cudaRegisterVar(void **handle, void *shadow, const char *device_address, const char *name,
                       int is_extern, size_t size, int is_constant, int is_global)
{
    (void)device_address, (void)is_constant, (void)is_global;
    if (!is_extern)
        gt_sim_symbol_bind(shadow, storage_of((registration *)handle, name, size, 0));
}

void __cudaRegisterManagedVar(void **handle, void **pointer, const char *device_address,
                              const char *name, int is_extern, size_t size, int is_constant,
                              int is_global)
{
    (void)device_address, (void)is_extern, (void)is_constant, (void)is_global;
    *pointer = storage_of((registration *)handle, name, size, GT_SIM_MANAGED);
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
